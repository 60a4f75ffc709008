/* Engine counters, which the driver opens with perf_event_open. Engines are always 25% busy. */
#include <linux/perf_event.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "shim.h"

/* The PMU types that tree.py hands out: even for xe, odd for i915. */
enum { FIRST_TYPE = 9000, LAST_TYPE = 9999, MAX_FD = 4096 };

/* By descriptor. The type is zero for one that is no counter. */
static struct {
  int type;
  int group_size;
} counters[MAX_FD];

static bool is_counter(int fd) {
  return fd >= 0 && fd < MAX_FD && counters[fd].type != 0;
}

static int open_counter(int type, int leader) {
  if (getenv("FAKEGPU_PERF_DENIED")) {
    return fail(EACCES);
  }
  int fd = memfd_create("fakepmu", MFD_CLOEXEC);
  if (fd < 0) {
    return -1;
  }
  if (fd >= MAX_FD) {
    NEXT(close)(fd);
    return fail(EMFILE);
  }
  counters[fd].type = type;
  counters[fd].group_size = 1;
  if (is_counter(leader)) {
    counters[leader].group_size++;
  }
  return fd;
}

long syscall(long number, ...) {
  long args[6];
  va_list rest;
  va_start(rest, number);
  for (size_t i = 0; i < COUNT(args); i++) {
    args[i] = va_arg(rest, long);
  }
  va_end(rest);

  const struct perf_event_attr *event = POINTER(args[0]);
  if (number == SYS_perf_event_open && tree_root() && event->type >= FIRST_TYPE &&
      event->type <= LAST_TYPE) {
    int fd = open_counter(event->type, args[3]);
    trace("perf_event_open", "-", fd < 0);
    return fd;
  }
  return NEXT(syscall)(number, args[0], args[1], args[2], args[3], args[4], args[5]);
}

/* i915: busy and elapsed nanoseconds. xe: group size, nanoseconds, then busy and total ticks. */
ssize_t read(int fd, void *out, size_t size) {
  if (!is_counter(fd)) {
    return NEXT(read)(fd, out, size);
  }
  uint64_t *values = out;
  if (size < 2 * sizeof *values) {
    return fail(ENOSPC);
  }
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  uint64_t nanos = now.tv_sec * 1000000000ull + now.tv_nsec;
  uint64_t ticks = nanos / 10000 * (TIMESTAMP_HERTZ / 100000);
  bool i915 = counters[fd].type % 2;
  values[0] = i915 ? nanos / 4 : (uint64_t)counters[fd].group_size;
  values[1] = nanos;
  for (size_t i = 2; i < size / sizeof *values; i++) {
    values[i] = i % 2 ? ticks : ticks / 4;
  }
  return size;
}

int close(int fd) {
  if (is_counter(fd)) {
    counters[fd].type = 0;
  }
  return NEXT(close)(fd);
}
