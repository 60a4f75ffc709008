// Prints a GPU's memory use and energy total.
// Build it with: cc -o gpu_usage gpu_usage.c $(pkg-config --cflags --libs zesd)
#include <zesd.h>

int main(int argc, char **argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: %s DEVICE, such as 0000:18:00.0 or /dev/dri/renderD128\n", argv[0]);
    return 2;
  }
  double bytes, joules;
  zesd_error error;
  if (zesd_read(argv[1], "memory_used_bytes", 5000, &bytes, &error) != 0 ||
      zesd_read(argv[1], "energy_joules", 5000, &joules, &error) != 0) {
    fprintf(stderr, "%s\n", error.text);
    return 1;
  }
  printf("memory_used_bytes %.0f\nenergy_joules %.6f\n", bytes, joules);
  return 0;
}
