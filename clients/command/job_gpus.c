#include "job_gpus.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "environment.h"
#include "text.h"

#define MAX_BYTES 16384

static char *path_of(const char *job_id) {
  return format("%s/.gpus.%s", jobs_folder(), job_id);
}

void job_gpus_publish(const char *job_id, const char *numbers, const struct words *names) {
  struct text text = {0};
  text_printf(&text, "%s\n", numbers);
  for (size_t i = 0; i < names->count; i++) {
    text_printf(&text, "%s%s", i ? "," : "", names->items[i]);
  }
  int fd = open(path_of(job_id), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0444);
  if (fd < 0 || !write_all(fd, text.bytes, text.size) || close(fd) != 0) {
    say("cannot write %s: %m", path_of(job_id));
  }
}

void job_gpus_withdraw(const char *job_id) {
  unlink(path_of(job_id));
}

bool job_gpus_find(const char *job_id, const char **numbers, struct words *names) {
  struct text text = {0};
  struct words all = {0}, their_names = {0}, wanted = {0}, found = {0};
  char *rest = text_read_file(&text, path_of(job_id), MAX_BYTES) ? text.bytes : NULL;
  const char *of_job = strsep(&rest, "\n");
  if (rest == NULL || !words_expand(&all, format("[%s]", of_job)) ||
      !words_expand(&their_names, rest) || all.count != their_names.count ||
      !words_expand(&wanted, format("[%s]", *numbers ?: of_job))) {
    return false;
  }
  for (size_t i = 0; i < all.count; i++) {
    if (words_have(&wanted, all.items[i])) {
      words_add(&found, their_names.items[i]);
    }
  }
  if (found.count != wanted.count) {
    return false;
  }
  *numbers = *numbers ?: of_job;
  *names = found;
  return true;
}
