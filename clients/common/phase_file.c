#include "phase_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

pid_t phase_file_of(pid_t pid, char path[PHASE_PATH_BYTES]) {
  char stat[1024] = "";
  int parent = 0;
  unsigned long long start = 0;
  snprintf(path, PHASE_PATH_BYTES, "/proc/%d/stat", pid);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd >= 0) {
    const char *fields = read(fd, stat, sizeof stat - 1) > 0 ? strrchr(stat, ')') : NULL;
    sscanf(fields ?: "",
           ") %*s %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %llu",
           &parent, &start);
    close(fd);
  }
  snprintf(path, PHASE_PATH_BYTES, PHASE_PATH_PREFIX "%d.%llu", pid, start);
  return parent;
}
