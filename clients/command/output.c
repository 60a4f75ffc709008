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
#include "launcher.h"

#define MAX_NUMBER 10000

char *output_expand(const char *pattern) {
  struct text path = {0};
  for (const char *at = pattern; *at; at++) {
    if (at[0] == '%' && (at[1] == 'h' || at[1] == 'r')) {
      for (const char *part = *++at == 'h' ? node_name() : global_rank() ?: "0"; *part; part++) {
        text_add(&path, *part == '/' ? "_" : part, 1);
      }
    } else {
      text_add(&path, at, 1);
    }
  }
  return path.bytes;
}

bool output_is_stream(const char *path) {
  struct stat status;
  return strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
         strncmp(path, "/proc/", 6) == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static bool is_of_this_launch(const struct stat *file) {
  struct timespec wall, uptime;
  clock_gettime(CLOCK_REALTIME, &wall);
  clock_gettime(CLOCK_BOOTTIME, &uptime);
  double boot = wall.tv_sec - uptime.tv_sec + (wall.tv_nsec - uptime.tv_nsec) / 1e9;
  return file->st_mtim.tv_sec + file->st_mtim.tv_nsec / 1e9 >= boot + launcher_start();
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
         is_of_this_launch(&status);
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

// The number goes before the extension, so that a pattern such as energy.*.json still fits.
static char *numbered(const char *path, int number) {
  int stem = (strrchr(basename(path), '.') ?: strchr(path, '\0')) - path;
  return format("%.*s.%d%s", stem, path, number, path + stem);
}

void output_warn_of_leftovers(const char *path) {
  struct stat status;
  for (int number = 2; stat(numbered(path, number), &status) == 0; number++) {
    if (!is_of_this_launch(&status)) {
      say("warning: %s is left from an earlier launch; do not add it up with this one",
          numbered(path, number));
    }
  }
}

char *output_claim(const char *pattern) {
  char *wanted = output_expand(pattern);
  if (output_is_stream(wanted) || take(wanted)) {
    return wanted;
  }
  for (int number = 2;; number++) {
    char *path = numbered(wanted, number);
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
