// Two phases in turn. It sets the load itself, by putting its two node files in the simulator's
// place.
#include <zesd.h>

int main(int count, char **words) {
  zesd_region regions[4];
  for (int i = 0; i < 4 && count == 3; i++) {
    if (link(words[1 + i % 2], "next") != 0 || rename("next", "phases.node") != 0) {
      return 1;
    }
    zesd_region_begin_named(&regions[i], i % 2 ? "low" : "high", NULL);
    usleep(i % 2 ? 1200000 : 2200000);
    zesd_region_end(&regions[i]);
  }
  for (int i = 0; i < 4; i++) {
    double joules, bound;
    zesd_error error;
    if (zesd_region_check(&regions[i], &error) ||
        zesd_region_joules(&regions[i], &joules, NULL, &error) ||
        zesd_region_error_joules(&regions[i], &bound, &error)) {
      puts(error.text);
      return 1;
    }
    printf("%f %f %f\n", zesd_region_seconds(&regions[i]), joules, bound);
  }
  return 0;
}
