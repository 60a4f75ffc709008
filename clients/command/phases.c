#include "phases.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "daemon.h"
#include "moment.h"

#define BYTES_AT_ONCE (64 << 10)
#define RESTART_SECONDS 10
#define LEFTOVER_SECONDS 86400

// Those of runs that were killed. A young one may be of a run in another process list.
static void remove_leftovers(void) {
  glob_t found = {0};
  glob(PHASE_PATH_PREFIX "*", GLOB_NOSORT, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    char alive[PHASE_PATH_BYTES], *path = found.gl_pathv[i];
    struct stat file;
    if (lstat(path, &file) == 0 && file.st_uid == geteuid() &&
        time(NULL) - file.st_mtime > LEFTOVER_SECONDS) {
      phase_file_of(atoi(path + strlen(PHASE_PATH_PREFIX)), alive);
      if (strcmp(alive, path) != 0) {
        unlink(path);
      }
    }
  }
  globfree(&found);
}

struct phases phases_begin(void) {
  remove_leftovers();
  struct phases phases = {0};
  phase_file_of(getpid(), phases.path);
  phases.fd = open(phases.path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  return phases;
}

// Returns false if the daemon is away, and the lines must wait.
static bool add_some(struct phases *phases, struct text *mark, double patience_seconds) {
  static char lines[BYTES_AT_ONCE];
  off_t left = phases->seen - phases->added;
  ssize_t size =
      pread(phases->fd, lines, left < BYTES_AT_ONCE ? left : BYTES_AT_ONCE, phases->added);
  const char *last = size > 0 ? memrchr(lines, '\n', size) : NULL;
  if (last == NULL) {
    return false;
  }
  struct text body = {0};
  text_add(&body, mark->bytes, mark->size);
  text_add(&body, lines, last + 1 - lines);
  struct request request = {"/v1/phases", "", NULL, &body};
  struct reply reply =
      patience_seconds > 0 ? daemon_ask(&request, patience_seconds) : daemon_ask_once(&request);
  bool must_wait = is_away(&reply) || reply.status == TOO_MANY;
  text_clear(&body);
  if (reply.status == OK) {
    text_clear(mark);
    *mark = reply.body;
  } else {
    if (!must_wait || patience_seconds > 0) {
      say("warning: some named regions are left out: %s", reply.body.bytes);
    }
    text_clear(&reply.body);
  }
  if (!must_wait) {
    phases->added += last + 1 - lines;
    fallocate(phases->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, phases->added);
  }
  return !must_wait;
}

void phases_follow(struct phases *phases, struct text *mark) {
  if (phases->fd >= 0 && moment_now() - phases->seen_at >= PHASES_EVERY_SECONDS) {
    while (add_some(phases, mark, 0)) {
    }
    phases->seen = lseek(phases->fd, 0, SEEK_END);
    phases->seen_at = moment_now();
  }
}

void phases_end(struct phases *phases, struct text *mark, const char *selection,
                const double *ended) {
  if (phases->fd < 0) {
    return;
  }
  unlink(phases->path);
  phases->seen = lseek(phases->fd, 0, SEEK_END);
  if (mark != NULL && phases->added < phases->seen) {
    // The report is asked for only after these, which is too late for a read at the run's end.
    daemon_ask_once(&(struct request){"/v1/mark", selection, ended, NULL});
    while (add_some(phases, mark, RESTART_SECONDS)) {
    }
  }
}
