// usage: noise SECONDS
// Repeats a small, fixed piece of work. Prints the percentage of time that it lost, and its longest
// interruption in milliseconds.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// A piece walks 256 KiB, so that it also pays for what an interruption pushes out of the cache.
enum { WORDS = 32768, WALKS = 4, PIECES = 1001 };

static volatile uint64_t memory[WORDS];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static void work(void) {
  uint64_t value = 1;
  for (int i = 0; i < WALKS * WORDS; i += 8) {
    value = memory[i % WORDS] = value * 6364136223846793005u + memory[i % WORDS];
  }
}

static int rising(const void *one, const void *other) {
  return (*(const double *)one > *(const double *)other) -
         (*(const double *)one < *(const double *)other);
}

int main(int count, char **arguments) {
  if (count != 2) return 2;
  double end = now() + atof(arguments[1]), lost = 0, taken = 0, longest = 0;
  // Each batch is held against its own median, since a shared machine's speed drifts.
  while (now() < end) {
    static double seconds[PIECES];
    double began = now(), last = began;
    for (int i = 0; i < PIECES; i++) {
      work();
      double time = now();
      seconds[i] = time - last;
      last = time;
    }
    qsort(seconds, PIECES, sizeof *seconds, rising);
    double usual = seconds[PIECES / 2], worst = seconds[PIECES - 1] - usual;
    // A piece that takes less than twice the usual time was not interrupted.
    for (int i = PIECES - 1; seconds[i] > 2 * usual; i--) lost += seconds[i] - usual;
    taken += last - began;
    longest = worst > longest ? worst : longest;
  }
  printf("%f %f\n", 100 * lost / (taken - lost), 1e3 * longest);
}
