/* xe's idle_residency_ms: the time that a GT has spent in C6.
 *
 * As in the kernel, it stands still while the GT has work, and while any process holds an engine
 * counter of the card. The file in the tree says which card and GT it is of.
 */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "shim.h"

/* By descriptor. The time of the last read is zero for any other file. */
static struct { uint64_t idle_nanos, read_nanos; } residencies[MAX_FD];

void idle_opened(int fd, const char *path) {
  if (fd >= 0 && fd < MAX_FD && strstr(path, "/gtidle/idle_residency_ms")) {
    residencies[fd].idle_nanos = 0;
    residencies[fd].read_nanos = now_nanos();
  }
}

bool idle_is_residency(int fd) {
  return fd >= 0 && fd < MAX_FD && residencies[fd].read_nanos != 0;
}

static bool is_in_c6(const struct card *gt) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/pmu/%d/load", tree_root(), (int)card_value(gt, "card"));
  int fd = NEXT(open)(path, O_RDONLY | O_CLOEXEC);
  struct card load;
  bool idle = card_text(fd, &load) && load_percent(&load, card_value(gt, "gt")) == 0 &&
              flock(fd, LOCK_EX | LOCK_NB) == 0;
  NEXT(close)(fd);
  return idle;
}

ssize_t idle_read(int fd, char *out, size_t size) {
  struct card gt;
  if (!card_text(fd, &gt)) {
    return fail(EIO);
  }
  uint64_t now = now_nanos();
  residencies[fd].idle_nanos += is_in_c6(&gt) ? now - residencies[fd].read_nanos : 0;
  residencies[fd].read_nanos = now;
  return snprintf(out, size, "%llu\n", residencies[fd].idle_nanos / 1000000ull);
}

void idle_forget(int fd) {
  if (idle_is_residency(fd)) {
    residencies[fd].read_nanos = 0;
  }
}
