#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "environment.h"

#define MAX_NUMBER 10000

bool output_is_stream(const char *path) {
  struct stat status;
  return strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
         strncmp(path, "/proc/", 6) == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

// The launcher, or a rank's own script, began before any rank of this launch could write.
static double start_of_parent(void) {
  char *path = format("/proc/%d/stat", getppid());
  struct text stat = {0};
  const char *field = text_read_file(&stat, path, 4096) ? strrchr(stat.bytes, ')') : NULL;
  for (int skipped = 0; field != NULL && skipped < 20; skipped++) {
    field = strchr(field + 1, ' ');
  }
  // The kernel rounds down, which would take in the end of a launch just before.
  double since_boot = field ? (atof(field) + 1) / sysconf(_SC_CLK_TCK) : 0;
  struct timespec wall, uptime;
  clock_gettime(CLOCK_REALTIME, &wall);
  clock_gettime(CLOCK_BOOTTIME, &uptime);
  text_clear(&stat);
  free(path);
  return wall.tv_sec - uptime.tv_sec + (wall.tv_nsec - uptime.tv_nsec) / 1e9 + since_boot;
}

// Whether a rank of this launch has already finished with the file. A trace names no rank.
static bool is_of_another_rank(int fd) {
  char head[512] = "";
  struct stat status;
  if (global_rank() == NULL || pread(fd, head, sizeof head - 1, 0) <= 0 || fstat(fd, &status)) {
    return false;
  }
  const char *rank = strstr(head, "\"rank\":");
  return (rank ? atol(rank + 7) != atol(global_rank()) : strncmp(head, "time,device,", 12) == 0) &&
         status.st_mtim.tv_sec + status.st_mtim.tv_nsec / 1e9 >= start_of_parent();
}

// A file that cannot be opened or locked now counts as free: the command may yet make its folder.
static bool take(const char *path) {
  int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (fd >= 0 &&
      ((flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || is_of_another_rank(fd))) {
    close(fd);
    return false;
  }
  return true;
}

char *output_claim(const char *pattern) {
  char *wanted = expand_path(pattern);
  if (output_is_stream(wanted) || take(wanted)) {
    return wanted;
  }
  // The number goes before the extension, so that a pattern such as energy.*.json still fits.
  int stem = (strrchr(basename(wanted), '.') ?: strchr(wanted, '\0')) - wanted;
  for (int number = 2;; number++) {
    char *path = format("%.*s.%d%s", stem, wanted, number, wanted + stem);
    if (take(path) || number == MAX_NUMBER) {
      say("another rank or run has %s, so this one writes %s; put %%r in the name for the rank",
          wanted, path);
      return path;
    }
    free(path);
  }
}

int output_open(const char *path) {
  int mode = output_is_stream(path) ? O_APPEND : O_CREAT | O_TRUNC;
  return TEMP_FAILURE_RETRY(open(path, O_WRONLY | O_CLOEXEC | mode, 0666));
}

bool output_write(const char *path, const struct text *text) {
  int fd = output_open(path);
  if (fd < 0 || !write_all(fd, text->bytes, text->size) || close(fd) != 0) {
    say("cannot write %s: %m", path);
    return false;
  }
  return true;
}
