// Prints the energy of ten steps on this rank's GPU.
// Build it with: cc -o regions regions.c $(pkg-config --cflags --libs zesd)
#include <unistd.h>
#include <zesd.h>

#define STEPS 10

int main(void) {
  zesd_region steps[STEPS];
  for (int i = 0; i < STEPS; i++) {
    zesd_region_begin(&steps[i], NULL);
    usleep(300000);  // Your work goes here.
    zesd_region_end(&steps[i]);
  }
  for (int i = 0; i < STEPS; i++) {
    double joules;
    int is_estimate;
    zesd_error error;
    if (zesd_region_joules(&steps[i], &joules, &is_estimate, &error) == 0) {
      printf("%.1f J%s\n", joules, is_estimate ? " (estimate)" : "");
    } else {
      printf("unknown: %s\n", error.text);
    }
  }
}
