// Uses all of libzesd from several threads and across a fork, for the sanitizers to watch.
// Usage: library_stress WATTS, which ze0 draws steadily. Prints what is wrong, and exits with 1.
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "samples.h"

#define THREADS 4
#define STEPS 200

static double watts;

static void expect(bool holds, const char *what) {
  if (!holds) {
    printf("%s\n", what);
    exit(1);
  }
}

static void expect_energy(const zesd_region *region, int is_short) {
  double joules, truth = watts * (region->end_nanos - region->begin_nanos) / 1e9;
  int is_estimate;
  zesd_error error;
  expect(zesd_region_joules(region, &joules, &is_estimate, &error) == 0, error.text);
  // A short one has the power of a tenth of a second, which a probe that is held up can skew.
  double margin = is_short ? 0.5 : 0.05;
  expect(joules > (1 - margin) * truth && joules < (1 + margin) * truth,
         is_short ? "a short region's energy is wrong" : "a region's energy is wrong");
  expect(is_estimate == is_short, "a region is wrongly called an estimate, or not");
}

static void *nest_regions(void *unused) {
  zesd_region whole, steps[STEPS];
  zesd_region_begin(&whole, "ze0");
  for (int i = 0; i < STEPS; i++) {
    zesd_region_begin(&steps[i], i % 2 ? "ze0" : "/dev/dri/renderD128");
    usleep(i == 0 ? 1500000 : 1000);
    zesd_region_end(&steps[i]);
  }
  zesd_region_end(&whole);
  for (int i = 0; i < STEPS; i++) {
    expect_energy(&steps[i], i > 0);
  }
  expect_energy(&whole, 0);
  return unused;
}

static void read_well_and_badly(void) {
  uint64_t free_bytes, total;
  double value = -1;
  char text[4], huge[5000] = "";
  zesd_error error;
  expect(!zesd_memory("ze0.1", 5000, &free_bytes, &total, &error), error.text);
  expect(total == 68702699520 && free_bytes < total, "the memory is wrong");
  expect(!zesd_read_text("ze0", "memory_health", 5000, text, 3, &error), error.text);
  expect(!strcmp(text, "ok"), "the text is wrong");
  expect(zesd_read_text("ze0", "energy_source", 5000, text, sizeof text, NULL), "no room");
  expect(zesd_read("ze0", "memory_health", 5000, &value, NULL), "text passed for a number");
  expect(zesd_read("ze0 &\r\n\xff", "power_watts", 5000, &value, NULL), "an odd id passed");
  expect(zesd_read(memset(huge, 'z', sizeof huge - 1), "power_watts", 5000, &value, NULL), "huge");
  expect(zesd_region_joules(&(zesd_region){0}, &value, NULL, NULL), "no region passed");
  expect(value == -1, "a failure changed the value");
}

// A week at 100 W, which is more than is kept, with ten seconds unmeasured on its last day.
static void keep_a_week(void) {
  const int64_t second = 1000000000, day = 86400;
  struct samples samples = {0};
  for (int64_t at = 1; at <= 7 * day; at++) {
    char line[80];
    snprintf(line, sizeof line, "\n%lld %lld %d 0\n", (long long)(at * second),
             (long long)at * 100000000, at > 6 * day + 10);
    samples_add(&samples, line);
  }
  struct figure figure;
  expect(samples.count < 4 * day, "the samples grow without end");
  expect(!samples_measure(&samples, 100 * second, (100 + 5 * day) * second, &figure, NULL) &&
             figure.joules > 5 * day * 100 - 1 && figure.joules < 5 * day * 100 + 1,
         "five days are wrong");
  expect(samples_measure(&samples, 100 * second, 7 * day * second, &figure, NULL),
         "unmeasured time passed");
  free(samples.items);
}

int main(int argc, char **argv) {
  watts = atof(argv[argc - 1]);
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    pthread_create(&threads[i], NULL, nest_regions, NULL);
  }
  read_well_and_badly();
#ifndef __SANITIZE_THREAD__  // It allows no new thread after a fork.
  int status = 0;
  if (fork() == 0) {
    nest_regions(NULL);
    _exit(0);
  }
  expect(wait(&status) > 0 && status == 0, "the child failed");
#endif
  keep_a_week();
  for (int i = 0; i < THREADS; i++) {
    pthread_join(threads[i], NULL);
  }
#ifndef __SANITIZE_THREAD__  // It has a thread of its own, which never ends.
  pthread_exit(NULL);
#endif
}
