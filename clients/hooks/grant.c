#include "grant.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "job_file.h"

static char *path_of(const char *job) {
  return jobs_path(format(".gpus.%s", job));
}

void grant_publish(const char *job, const char *numbers, const struct gres *gres) {
  char *lines = gres->fault ? format("refused\n%s\n", printable(gres->fault))
                            : format("%s\n%s\n", numbers, words_join(&gres->names));
  int fd = open(path_of(job), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0644);
  if (fd < 0 || !write_all(fd, lines, strlen(lines)) || close(fd) != 0) {
    say("cannot write %s: %m", path_of(job));
  }
}

void grant_withdraw(const char *job) {
  unlink(path_of(job));
}
