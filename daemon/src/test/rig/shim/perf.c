/* Engine and error counters, which the driver opens with perf_event_open.
 *
 * A counter's descriptor is the tree's file that it counts from: /pmu/N/load for an engine, and
 * /pmu/N/errors/CONFIG for an error. An engine's is locked, which is how idle.c knows of it.
 */
#include <fcntl.h>
#include <limits.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "shim.h"

/* What tree.py hands out: two PMU types for each card, even for xe and odd for i915. */
enum { FIRST_TYPE = 9000, LAST_TYPE = 9999, FIRST_ERROR = 0xe0000, LAST_ERROR = 0xeffff };
enum { XE_TOTAL_TICKS = 3, XE_EVENT_MASK = 0xfff, XE_GT_SHIFT = 60 };

/* By descriptor. The type is zero for one that is no counter. */
static struct counter {
  int type;
  int next; /* in its group, or -1 */
  uint64_t config;
  uint64_t errors_at_open;
  uint64_t busy_nanos, read_nanos;
} counters[MAX_FD];

static bool is_counter(int fd) {
  return fd >= 0 && fd < MAX_FD && counters[fd].type != 0;
}

static bool is_error(uint64_t config) {
  return config >= FIRST_ERROR && config <= LAST_ERROR;
}

static uint64_t errors(int fd) {
  struct card file;
  return card_text(fd, &file) ? strtoull(file.text, NULL, 10) : 0;
}

static int open_counter(const struct perf_event_attr *event, int leader) {
  if (getenv("FAKEGPU_PERF_DENIED")) {
    return fail(EACCES);
  }
  char path[PATH_MAX];
  int length =
      snprintf(path, sizeof path, "%s/pmu/%d/", tree_root(), (event->type - FIRST_TYPE) / 2);
  snprintf(path + length, sizeof path - length, is_error(event->config) ? "errors/%llx" : "load",
           event->config);
  int fd = NEXT(open)(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) {
    return -1;
  }
  if (fd >= MAX_FD) {
    NEXT(close)(fd);
    return fail(EMFILE);
  }
  flock(fd, LOCK_SH);
  counters[fd] = (struct counter){event->type, -1, event->config, errors(fd), 0, now_nanos()};
  if (is_counter(leader)) {
    while (counters[leader].next >= 0) {
      leader = counters[leader].next;
    }
    counters[leader].next = fd;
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
    int fd = open_counter(event, args[3]);
    trace("perf_event_open", "-", fd < 0);
    return fd;
  }
  return NEXT(syscall)(number, args[0], args[1], args[2], args[3], args[4], args[5]);
}

static uint64_t busy_nanos(struct counter *engine, const struct card *load, int gt, uint64_t now) {
  engine->busy_nanos += (now - engine->read_nanos) / 100 * load_percent(load, gt);
  engine->read_nanos = now;
  return engine->busy_nanos;
}

static uint64_t member_value(int fd, const struct card *load, uint64_t now) {
  struct counter *counter = &counters[fd];
  if (is_error(counter->config)) {
    return errors(fd) - counter->errors_at_open;
  }
  bool total = (counter->config & XE_EVENT_MASK) == XE_TOTAL_TICKS;
  uint64_t nanos = total ? now : busy_nanos(counter, load, counter->config >> XE_GT_SHIFT, now);
  return nanos / 10000 * (TIMESTAMP_HERTZ / 100000);
}

/* An engine of i915: busy and elapsed nanoseconds. A group: its size, nanoseconds, its members. */
static ssize_t read_counter(int fd, uint64_t *values, size_t size) {
  if (size < 2 * sizeof *values) {
    return fail(ENOSPC);
  }
  struct card load = {0};
  card_text(fd, &load);
  uint64_t now = values[1] = now_nanos();
  if (counters[fd].type % 2 && !is_error(counters[fd].config)) {
    values[0] = busy_nanos(&counters[fd], &load, 0, now);
    return size;
  }
  values[0] = 0;
  for (; fd >= 0 && 2 + values[0] < size / sizeof *values; fd = counters[fd].next) {
    values[2 + values[0]++] = member_value(fd, &load, now);
  }
  return size;
}

ssize_t read(int fd, void *out, size_t size) {
  if (is_counter(fd)) {
    return read_counter(fd, out, size);
  }
  return idle_is_residency(fd) ? idle_read(fd, out, size) : NEXT(read)(fd, out, size);
}

ssize_t pread64(int fd, void *out, size_t size, off64_t offset) {
  return idle_is_residency(fd) ? idle_read(fd, out, size) : NEXT(pread64)(fd, out, size, offset);
}

void perf_forget(int fd) {
  if (is_counter(fd)) {
    counters[fd].type = 0;
  }
}
