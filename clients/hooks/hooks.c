// zesd prolog and zesd epilog, which only say that a job has begun or ended.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "billing.h"
#include "commands.h"
#include "connection.h"
#include "environment.h"
#include "gres.h"
#include "job_file.h"
#include "job_gpus.h"
#include "moment.h"

#define DEFAULT_TIMEOUT_SECONDS 15
#define LONGEST_TIMEOUT_SECONDS 40

static char *path_of(const char *prefix, const char *id) {
  return format("%s/%s%s", jobs_folder(), prefix, id);
}

static struct labels labels_of(const char *id) {
  return (struct labels){id, variable("ZESD_JOB_USER") ?: variable("SLURM_JOB_USER"),
                         variable("ZESD_JOB_ACCOUNT") ?: variable("SLURM_JOB_ACCOUNT"),
                         variable("ZESD_JOB_PARTITION") ?: variable("SLURM_JOB_PARTITION")};
}

// A job that has neither names nor a fault has no GPU.
static struct gres gpus_of_job(void) {
  const char *numbers = variable("SLURM_JOB_GPUS"), *without = variable("ZESD_WITHOUT_GRES");
  struct gres gres = variable("SLURM_JOB_ID") ? gres_find(numbers) : (struct gres){0};
  if (numbers == NULL && without != NULL) {
    gres = (struct gres){.configured = strcasecmp(without, "all") != 0};
  }
  if (numbers != NULL || without != NULL || !gres.configured) {
    gres.fault = variable("ZESD_JOBS_FAULT") ?: gres.fault;
  }
  if (gres.fault != NULL) {
    say("%s", gres.fault);
    words_clear(&gres.names);
  } else if (!gres.configured) {
    words_add(&gres.names, "all");
  }
  return gres;
}

// The file names the job's user, so only the daemon may read it.
static bool store(const char *path, const struct text *text) {
  char *draft = format("%s/.draft.%d", jobs_folder(), getpid());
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

static bool have_one_in_common(const char *numbers, const char *others) {
  struct words ours = {0}, theirs = {0};
  words_expand(&ours, format("[%s]", numbers));
  words_expand(&theirs, format("[%s]", others));
  bool found = false;
  for (size_t i = 0; i < ours.count; i++) {
    found |= words_have(&theirs, ours.items[i]);
  }
  return found;
}

// Its line then waits with the bills, in case the log cannot be written now.
static bool close_unmeasured(struct job_file *job, const char *why) {
  char *path = format("%s.%.6f", path_of(ENDED, job->labels.job_id), moment_on_node(moment_now()));
  job_file_add(&job->text, "unmeasured", why);
  if (!store(path, &job->text)) {
    return job_log_empty(job, why);
  }
  bill(path);
  return true;
}

static void add_labels(struct text *text, struct labels labels) {
  job_file_add(text, "id", labels.job_id);
  job_file_add(text, "user", labels.user);
  job_file_add(text, "account", labels.account);
  job_file_add(text, "partition", labels.partition);
}

// A job whose id or GPU is given out again has ended, though nobody knows when.
static void close_abandoned(const char *id, const char *exclusive) {
  for (char **path = jobs_matching("*"); *path != NULL; path++) {
    struct job_file old;
    char *claimed = format("%s/.abandoned.%d", jobs_folder(), getpid());
    if (job_file_read(*path, &old) && old.start != NULL && old.labels.job_id != NULL &&
        (strcmp(basename(*path), id) == 0 ||
         (exclusive && old.gres && have_one_in_common(exclusive, old.gres))) &&
        rename(*path, claimed) == 0) {
      close_unmeasured(&old, "its epilog never ran, so its end is unknown");
      job_gpus_withdraw(basename(*path));
      unlink(claimed);
    }
  }
}

int prolog_command(const struct options *options) {
  const char *id = options->operands[0];
  if (id == NULL) {
    return WRONG_USAGE;
  }
  double start = moment_on_node(moment_now());
  connection_configure(options);
  struct gres gres = gpus_of_job();
  const char *exclusive = gres.shared ? NULL : variable("SLURM_JOB_GPUS");
  mkdir(jobs_folder(), 0755);
  close_abandoned(id, exclusive);
  job_gpus_withdraw(id);
  bill_later();
  if (gres.names.count == 0 && gres.fault == NULL) {
    return 0;
  }
  if (variable("SLURM_JOB_GPUS") != NULL && gres.fault == NULL) {
    job_gpus_publish(id, variable("SLURM_JOB_GPUS"), &gres.names);
  }
  struct text text = {0};
  for (size_t i = 0; i < gres.names.count; i++) {
    text_printf(&text, "%s\n", printable(gres.names.items[i]));
  }
  add_labels(&text, labels_of(id));
  job_file_add(&text, "boot", boot_id());
  job_file_add(&text, "start", format("%.6f", start));
  job_file_add(&text, "uid", variable("ZESD_JOB_UID") ?: variable("SLURM_JOB_UID"));
  job_file_add(&text, "gres", exclusive);
  job_file_add(&text, "fault", gres.fault);
  return !store(path_of("", id), &text);
}

// Waits for the bill no longer than the site allows.
static void bill_in_time(const char *path) {
  double seconds = atof(variable("ZESD_JOBS_TIMEOUT") ?: "0");
  pid_t biller = fork();
  if (biller == 0) {
    alarm(seconds < 1                         ? DEFAULT_TIMEOUT_SECONDS
          : seconds > LONGEST_TIMEOUT_SECONDS ? LONGEST_TIMEOUT_SECONDS
                                              : seconds);
    _exit(!bill(path));
  }
  waitpid(biller, NULL, 0);
}

// An epilog can also come twice, or after its job was given up.
static bool is_closed(const char *id) {
  char *prefix = format("%s.", path_of(ENDED, id));
  for (char **path = jobs_matching(ENDED "*"); *path != NULL; path++) {
    if (strncmp(*path, prefix, strlen(prefix)) == 0) {
      return true;
    }
  }
  return job_log_has_lately(id);
}

static int end_without_prolog(const char *id) {
  struct gres gres = gpus_of_job();
  if ((gres.names.count == 0 && gres.fault == NULL) || is_closed(id)) {
    return 0;
  }
  struct job_file job = {.labels = labels_of(id)};
  add_labels(&job.text, job.labels);
  mkdir(jobs_folder(), 0755);
  bool closed = close_unmeasured(&job, gres.fault ?: "the prolog left no mark");
  bill_later();
  return !closed;
}

int epilog_command(const struct options *options) {
  const char *id = options->operands[0];
  if (id == NULL) {
    return WRONG_USAGE;
  }
  char *end = format("%.6f", moment_on_node(moment_now()));
  signal(SIGPIPE, SIG_IGN);
  const char *fault = connection_configure(options);
  struct job_file job;
  job_gpus_withdraw(id);
  if (!job_file_read(path_of("", id), &job)) {
    return end_without_prolog(id);
  }
  if (job.start == NULL) {
    add_labels(&job.text, labels_of(id));
  }
  job_file_add(&job.text, "end", end);
  job_file_add(&job.text, "fault", job.fault ? NULL : fault ?: variable("ZESD_JOB_ABORTED"));
  char *ended = format("%s.%s", path_of(ENDED, id), end);
  if (!store(ended, &job.text)) {
    return 1;
  }
  unlink(path_of("", id));
  bill_in_time(ended);
  bill_later();
  return 0;
}
