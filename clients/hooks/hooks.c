// zesd prolog and zesd epilog, which only say that a job has begun or ended.
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "commands.h"
#include "environment.h"
#include "gres.h"
#include "hand_over.h"
#include "job_file.h"
#include "job_gpus.h"
#include "moment.h"
#include "settings.h"

static struct settings prepare(void) {
  signal(SIGPIPE, SIG_IGN);
  umask(022);
  struct settings settings = settings_apply();
  if (settings.notice != NULL) {
    say("%s", settings.notice);
  }
  mkdir(jobs_folder(), 0755);
  // First, since it makes room.
  hand_over_sweep();
  return settings;
}

// A job that has neither names nor a fault has no GPU.
static struct gres gpus_of_job(struct settings settings) {
  const char *numbers = variable("SLURM_JOB_GPUS"), *without = variable("ZESD_WITHOUT_GRES");
  struct gres gres = variable("SLURM_JOB_ID") ? gres_find(numbers) : (struct gres){0};
  if (numbers == NULL && without != NULL) {
    gres = (struct gres){.configured = strcasecmp(without, "all") != 0};
  }
  if (numbers != NULL || without != NULL || !gres.configured) {
    gres.fault = settings.fault ?: gres.fault;
  }
  if (gres.fault != NULL) {
    say("%s", gres.fault);
    words_clear(&gres.names);
  } else if (!gres.configured) {
    words_add(&gres.names, "all");
  }
  return gres;
}

static struct text describe(const char *id, const struct gres *gres, struct settings settings) {
  struct text text = {0};
  for (size_t i = 0; i < gres->names.count; i++) {
    text_printf(&text, "%s\n", printable(gres->names.items[i]));
  }
  job_file_add(&text, "id", id);
  job_file_add(&text, "user", variable("ZESD_JOB_USER") ?: variable("SLURM_JOB_USER"));
  job_file_add(&text, "uid", variable("ZESD_JOB_UID") ?: variable("SLURM_JOB_UID"));
  job_file_add(&text, "account", variable("ZESD_JOB_ACCOUNT") ?: variable("SLURM_JOB_ACCOUNT"));
  job_file_add(&text, "partition",
               variable("ZESD_JOB_PARTITION") ?: variable("SLURM_JOB_PARTITION"));
  job_file_add(&text, "boot", boot_id());
  job_file_add(&text, "fault", gres->fault);
  job_file_add(&text, "notice", settings.fault ?: settings.notice);
  job_file_add(&text, "log", variable("ZESD_JOBS_LOG"));
  return text;
}

// The end goes into the name, since a rename needs no room.
static char *ended_name(const char *id, double end, const char *how) {
  return format(ENDED "%s.%.6f%s", id, end, how);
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

// A job whose id or GPU is given out again has ended, though nobody knows when.
static void end_abandoned(const char *id, const char *exclusive, double now) {
  for (char **path = jobs_matching("*"); *path != NULL; path++) {
    struct text old = {0};
    const char *boot = job_file_read(*path, &old) ? job_file_value(&old, "boot") : NULL;
    const char *its_gpus = job_file_value(&old, "gres"), *its_id = basename(*path);
    if (boot != NULL &&
        (strcmp(boot, boot_id()) != 0 || strcmp(its_id, id) == 0 ||
         (exclusive && its_gpus && have_one_in_common(exclusive, its_gpus))) &&
        rename(*path, jobs_path(ended_name(its_id, now, ".lost"))) == 0) {
      job_gpus_withdraw(its_id);
    }
  }
}

int prolog_command(const struct options *options) {
  const char *id = options->operands[0];
  if (id == NULL) {
    return WRONG_USAGE;
  }
  struct settings settings = prepare();
  struct gres gres = gpus_of_job(settings);
  const char *exclusive = gres.shared ? NULL : variable("SLURM_JOB_GPUS");
  double start = moment_on_node(moment_now());
  end_abandoned(id, exclusive, start);
  job_gpus_withdraw(id);
  if (gres.names.count == 0 && gres.fault == NULL) {
    return 0;
  }
  if (variable("SLURM_JOB_GPUS") != NULL && gres.fault == NULL) {
    job_gpus_publish(id, variable("SLURM_JOB_GPUS"), &gres.names);
  }
  struct text text = describe(id, &gres, settings);
  job_file_add(&text, "start", format("%.6f", start));
  job_file_add(&text, "gres", exclusive);
  return !job_file_store(jobs_path(id), &text);
}

// The prolog did not run or found no room, or this epilog is the second. The daemon knows which.
static bool end_unannounced(const char *id, const char *name, struct settings settings) {
  struct gres gres = gpus_of_job(settings);
  if (gres.names.count == 0 && gres.fault == NULL) {
    return true;
  }
  struct text text = describe(id, &gres, settings);
  job_file_add(&text, "unmeasured", "the prolog left no mark");
  return job_file_store(jobs_path(name), &text) || hand_over(name, &text);
}

int epilog_command(const struct options *options) {
  const char *id = options->operands[0];
  if (id == NULL) {
    return WRONG_USAGE;
  }
  struct settings settings = prepare();
  job_gpus_withdraw(id);
  char *name =
      ended_name(id, moment_on_node(moment_now()), variable("ZESD_JOB_ABORTED") ? ".aborted" : "");
  bool is_told = rename(jobs_path(id), jobs_path(name)) == 0 || end_unannounced(id, name, settings);
  hand_over_if_unwatched();
  return !is_told;
}

// For zesd doctor.
int hook_settings_command(void) {
  struct settings settings = settings_apply();
  if (variable("ZESD_SOCKET") != NULL && access(variable("ZESD_SOCKET"), F_OK) != 0) {
    settings.notice = "jobs.conf has a ZESD_SOCKET at which there is no socket";
  }
  printf("%s\n%s\n%s\n", printable(variable("ZESD_JOBS_DIR") ?: ""), printable(variable("ZESD_JOBS_LOG") ?: ""),
         printable(settings.fault ?: settings.notice ?: ""));
  return 0;
}
