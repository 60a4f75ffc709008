#include "phase_lines.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../common/phase_file.h"

static int open_if_ours(const char *path) {
  struct stat file;
  int fd = open(path, O_WRONLY | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (fd >= 0 && (fstat(fd, &file) != 0 || !S_ISREG(file.st_mode) || file.st_uid != geteuid())) {
    close(fd);
    return -1;
  }
  return fd;
}

// The file is opened for each line, since the program may close descriptors that it does not know.
void phase_lines_write(const char *edge, int64_t nanos, const char *query) {
  static char path[PHASE_PATH_BYTES];
  static bool has_looked, has_found;
  int fd = has_found ? open_if_ours(path) : -1;
  for (pid_t pid = has_looked ? 0 : getppid(); pid > 0 && !has_found;) {
    pid = phase_file_of(pid, path);
    has_found = (fd = open_if_ours(path)) >= 0;
  }
  has_looked = true;
  if (fd >= 0) {
    dprintf(fd, "%s %lld %s\n", edge, (long long)nanos, query);
    close(fd);
  }
}
