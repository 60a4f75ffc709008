// Prints the median microseconds of a read, of a region's beginning and of its end.
#include <time.h>
#include <zesd.h>

#define ROUNDS 20001

static double micros(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static int by_size(const void *one, const void *other) {
  return (*(double *)one > *(double *)other) - (*(double *)one < *(double *)other);
}

int main(void) {
  static double took[3][ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    double value, at[4];
    zesd_error error;
    zesd_region region;
    at[0] = micros();
    if (zesd_read("ze0", "energy_joules", 5000, &value, &error) != 0) {
      return fprintf(stderr, "%s\n", error.text);
    }
    at[1] = micros();
    zesd_region_begin(&region, "ze0");
    at[2] = micros();
    zesd_region_end(&region);
    at[3] = micros();
    for (int step = 0; step < 3; step++) {
      took[step][round] = at[step + 1] - at[step];
    }
  }
  for (int step = 0; step < 3; step++) {
    qsort(took[step], ROUNDS, sizeof(double), by_size);
    printf("%f %f\n", took[step][ROUNDS / 2], took[step][ROUNDS * 99 / 100]);
  }
}
