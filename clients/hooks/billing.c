#include "billing.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include "environment.h"
#include "job_file.h"
#include "moment.h"

#define UNKNOWN_JOB 404
#define PAUSE_SECONDS 1
#define LONGEST_WAIT_SECONDS (24 * 3600)

static volatile sig_atomic_t told_to_stop;

static struct reply report_from(const struct text *mark, const struct job_file *job) {
  struct text query = {0};
  labels_add_parameters(&query, &job->labels);
  double end = atof(job->end) - moment_on_node(0);
  return daemon_ask_once(&(struct request){"/v1/report", query.bytes, &end, mark});
}

// A daemon that does not watch our folder still has its history, which covers a short job.
static struct reply from_the_history(const struct job_file *job) {
  struct text query = {0};
  text_add_parameter(&query, "device", strcmp(job->devices, "all") ? job->devices : NULL);
  double start = atof(job->start) - moment_on_node(0);
  struct reply mark = daemon_ask_once(&(struct request){"/v1/mark", query.bytes, &start, NULL});
  return mark.status == OK ? report_from(&mark.body, job) : mark;
}

static struct reply ask(const struct job_file *job, const char *mark_path) {
  struct text mark = {0}, id = {0}, query = {0};
  if (job->start == NULL) {
    return text_read_file(&mark, mark_path, MAX_MARK_BYTES)
               ? report_from(&mark, job)
               : (struct reply){UNKNOWN_JOB, {format("the prolog left no mark"), 0}};
  }
  text_add_parameter(&id, "", job->labels.job_id);
  text_add_parameter(&query, "start", job->start);
  struct reply reply = daemon_ask_once(
      &(struct request){format("/v1/jobs/%s", id.bytes + strlen("&=")), query.bytes, NULL, NULL});
  return reply.status == OK || is_away(&reply) || job->fault ? reply : from_the_history(job);
}

static bool log_job(const char *path, const struct job_file *job) {
  if (job->unmeasured != NULL) {
    return job_log_empty(job, job->unmeasured) && unlink(path) == 0;
  }
  char *mark_path = format("%s/.mark.%s", jobs_folder(), job->labels.job_id);
  bool last_try =
      told_to_stop || moment_on_node(moment_now()) - atof(job->end) > LONGEST_WAIT_SECONDS;
  struct reply reply = ask(job, mark_path);
  bool logged = reply.status == OK ? job_log(&reply.body)
                                   : (last_try || !is_away(&reply)) &&
                                         job_log_empty(job, job->fault ?: reply.body.bytes);
  if (logged) {
    unlink(path);
    unlink(mark_path);
  }
  return logged;
}

bool bill(const char *path) {
  struct job_file job;
  int lock = open(path, O_RDONLY | O_CLOEXEC);
  // Whoever had the lock before us has removed the file.
  bool done =
      lock < 0 || TEMP_FAILURE_RETRY(flock(lock, LOCK_EX)) != 0 || !job_file_read(path, &job) ||
      ((job.end || job.unmeasured) && job.labels.job_id ? log_job(path, &job) : !unlink(path));
  close(lock);
  return done;
}

// Each round is a process of its own, so that a day of waiting piles up no memory.
static bool bill_all(void) {
  pid_t round = fork();
  if (round == 0) {
    bool all = true;
    for (char **path = jobs_matching(ENDED "*"); *path != NULL; path++) {
      all &= bill(*path);
    }
    _exit(!all);
  }
  int status = 1;
  TEMP_FAILURE_RETRY(waitpid(round, &status, 0));
  return status == 0;
}

static void note_stop(int signal) {
  told_to_stop = signal;
}

// The scheduler waits for the pipes of its scripts to close, and then kills their process group.
static bool detach(void) {
  int ready[2];
  if (pipe(ready) != 0) {
    return false;
  } else if (fork() != 0) {
    close(ready[1]);
    TEMP_FAILURE_RETRY(read(ready[0], &(char){0}, 1));
    return false;
  }
  setsid();
  int nothing = open("/dev/null", O_RDWR);
  for (int fd = 0; fd < 1024; fd++) {
    if (fd != nothing) {
      (void)(fd <= STDERR_FILENO ? dup2(nothing, fd) : close(fd));
    }
  }
  return true;
}

void bill_later(void) {
  if (*jobs_matching(ENDED "*") == NULL || !detach()) {
    return;
  }
  // The folder does not outlast a shutdown, so the jobs are then logged without their energy.
  signal(SIGTERM, note_stop);
  int folder = open(jobs_folder(), O_RDONLY | O_CLOEXEC);
  while (*jobs_matching(ENDED "*") != NULL && flock(folder, LOCK_EX | LOCK_NB) == 0) {
    for (bool last = false; !bill_all() && !last; last = told_to_stop) {
      pause_for(PAUSE_SECONDS);
    }
    flock(folder, LOCK_UN);
    if (told_to_stop) {
      break;
    }
    pause_for(PAUSE_SECONDS);
  }
  _exit(0);
}
