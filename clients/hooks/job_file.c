#include "job_file.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "connection.h"
#include "environment.h"

#define PREFIX "#zesd "
#define MAX_BYTES 16384

void job_file_add(struct text *text, const char *key, const char *value) {
  if (value != NULL) {
    text_printf(text, PREFIX "%s=%.512s\n", key, printable(value));
  }
}

bool job_file_read(const char *path, struct text *text) {
  text_printf(text, "\n");
  return text_read_file(text, path, MAX_BYTES);
}

const char *job_file_value(const struct text *text, const char *key) {
  char *prefix = format("\n" PREFIX "%s=", key);
  const char *found = strstr(text->bytes, prefix);
  found = found ? found + strlen(prefix) : NULL;
  free(prefix);
  return found ? format("%.*s", (int)strcspn(found, "\n"), found) : NULL;
}

// The file names the job's user, so only the daemon may read it.
bool job_file_store(const char *path, const struct text *text) {
  char *draft = jobs_path(format(".draft.%d", getpid()));
  unlink(draft);
  int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0400);
  if (fd < 0 || (getuid() == 0 && fchown(fd, connection_daemons_user(), -1) != 0) ||
      !write_all(fd, text->bytes, text->size) || close(fd) != 0 || rename(draft, path) != 0) {
    say("cannot write %s: %m", path);
    unlink(draft);
    return false;
  }
  return true;
}

char *jobs_path(const char *name) {
  return format("%s/%s", jobs_folder(), name);
}

char **jobs_matching(const char *pattern) {
  struct text paths = {0};
  DIR *folder = opendir(jobs_folder());
  for (struct dirent *entry; folder != NULL && (entry = readdir(folder)) != NULL;) {
    if (fnmatch(pattern, entry->d_name, FNM_PERIOD) == 0 &&
        (entry->d_type == DT_REG || entry->d_type == DT_UNKNOWN)) {
      text_add(&paths, (char *)&(char *){jobs_path(entry->d_name)}, sizeof(char *));
    }
  }
  if (folder != NULL) {
    closedir(folder);
  }
  text_add(&paths, (char *)&(char *){NULL}, sizeof(char *));
  return (char **)paths.bytes;
}
