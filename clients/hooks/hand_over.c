#include "hand_over.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "connection.h"
#include "daemon.h"
#include "environment.h"
#include "job_file.h"

#define MAX_LIST_BYTES (8 << 20)

bool hand_over(const char *name, const struct text *file) {
  struct text query = {0};
  text_add_parameter(&query, "name", name);
  struct reply reply = daemon_ask_once(&(struct request){"/v1/epilog", query.bytes, NULL, file});
  if (reply.status != OK) {
    say("%s", reply.body.bytes);
  }
  return reply.status == OK;
}

static bool is_our_folder(const char *path) {
  struct stat ours, theirs;
  return stat(jobs_folder(), &ours) != 0 ||
         (stat(path, &theirs) == 0 && ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino);
}

// The daemon's jobs folder, or NULL. The rest of its list has the files that it has closed.
static const char *read_list(char **rest) {
  struct text list = {0};
  char *path = format("%sclosed-jobs", connection_run_folder());
  *rest = text_read_file(&list, path, MAX_LIST_BYTES) ? list.bytes : NULL;
  return strsep(rest, "\n");
}

void hand_over_sweep(void) {
  char *rest;
  read_list(&rest);
  // The list comes from a process with fewer rights than ours.
  for (const char *name; (name = strsep(&rest, "\n")) != NULL;) {
    if (strncmp(name, ENDED, strlen(ENDED)) == 0 && strchr(name, '/') == NULL) {
      unlink(jobs_path(name));
    }
  }
}

void hand_over_if_unwatched(void) {
  char *rest;
  const char *watched = read_list(&rest);
  if (watched == NULL || is_our_folder(watched)) {
    return;
  }
  char *notice = format("the hooks write to %s, and the daemon watches %s", jobs_folder(), watched);
  say("%s", notice);
  for (char **path = jobs_matching(ENDED "*"); *path != NULL; path++) {
    struct text file = {0};
    if (job_file_read(*path, &file)) {
      job_file_add(&file, "notice", notice);
      if (!hand_over(basename(*path), &file)) {
        return;
      }
      unlink(*path);
    }
  }
}
