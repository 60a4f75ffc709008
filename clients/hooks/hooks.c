// zesd prolog and zesd epilog, which only say that a job has begun or ended.
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands.h"
#include "environment.h"
#include "grant.h"
#include "hand_over.h"
#include "job_file.h"
#include "moment.h"
#include "settings.h"
#include "slurmd_gres.h"

#define MOST_SHOWN 128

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

static struct slurmd our_slurmd(void) {
  return variable("SLURM_JOB_ID") && variable("SLURMD_NODENAME") ? slurmd_of_this_node()
                                                                 : (struct slurmd){0};
}

// One job can be on several slurmds of a host.
static const char *file_name(const char *id, const struct slurmd *slurmd) {
  return slurmd->name ? format("%s@%s", id, basename(slurmd->name)) : id;
}

static struct gres_table table_of(const struct slurmd *slurmd) {
  struct gres_table table;
  bool has_answered =
      slurmd_gres(slurmd, &table) && (table.configured || !variable("SLURM_JOB_GPUS"));
  return has_answered ? table : gres_of_files();
}

static bool is_billed(const struct gres *gres) {
  size_t foreign = 0;
  for (size_t i = 0; i < gres->names.count; i++) {
    foreign += strcmp(gres->names.items[i], FOREIGN) == 0;
  }
  return gres->fault != NULL || gres->names.count > foreign;
}

static struct gres gpus_of_job(struct settings settings, const struct slurmd *slurmd) {
  const char *numbers = variable("SLURM_JOB_GPUS"), *without = variable("ZESD_WITHOUT_GRES");
  struct gres gres =
      variable("SLURM_JOB_ID") ? gres_pick(table_of(slurmd), numbers) : (struct gres){0};
  gres.fault = numbers != NULL || !gres.configured ? gres.fault : NULL;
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
    if (strcmp(gres->names.items[i], FOREIGN) != 0) {
      text_printf(&text, "%s\n", printable(gres->names.items[i]));
    }
  }
  job_file_add(&text, "id", id);
  job_file_add(&text, "sluid", variable("SLURM_JOB_SLUID"));
  job_file_add(&text, "leader", variable("SLURM_HET_JOB_ID"));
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

static bool holds_any_of(const struct text *file, const struct words *names) {
  bool found = false;
  for (size_t i = 0; i < names->count; i++) {
    found |= strstr(file->bytes, format("\n%s\n", names->items[i])) != NULL;
  }
  return found;
}

// A job whose id or GPU is given out again has ended, though nobody knows when.
static void end_abandoned(const char *name, const struct words *exclusive, double now) {
  for (char **path = jobs_matching("*"); *path != NULL; path++) {
    struct text old = {0};
    const char *boot = job_file_read(*path, &old) ? job_file_value(&old, "boot") : NULL;
    const char *its_name = basename(*path);
    if (boot != NULL &&
        (strcmp(boot, boot_id()) != 0 || strcmp(its_name, name) == 0 ||
         (exclusive && job_file_value(&old, "gres") && holds_any_of(&old, exclusive))) &&
        rename(*path, jobs_path(ended_name(its_name, now, ".lost"))) == 0) {
      grant_withdraw(its_name);
    }
  }
}

// The tasks of a heterogeneous step all have the id of its first part.
static const char *leaders_name(const char *id, const struct slurmd *slurmd) {
  const char *leader = variable("SLURM_HET_JOB_ID");
  return leader && strcmp(leader, id) != 0 ? file_name(basename(leader), slurmd) : NULL;
}

int prolog_command(const struct options *options) {
  const char *id = options->operands[0], *numbers = variable("SLURM_JOB_GPUS");
  if (id == NULL) {
    return WRONG_USAGE;
  }
  struct settings settings = prepare();
  struct slurmd slurmd = our_slurmd();
  struct gres gres = gpus_of_job(settings, &slurmd);
  const char *name = file_name(id, &slurmd), *leader = leaders_name(id, &slurmd);
  bool is_exclusive = numbers != NULL && !gres.shared;
  double start = moment_on_node(moment_now());
  end_abandoned(name, is_exclusive ? &gres.names : NULL, start);
  if (numbers != NULL) {
    grant_publish(name, numbers, &gres);
    if (leader != NULL) {
      grant_publish(leader, numbers, &gres);
    }
  }
  struct text text = describe(id, &gres, settings);
  job_file_add(&text, "start", format("%.6f", start));
  job_file_add(&text, "gres", is_exclusive ? numbers : NULL);
  return is_billed(&gres) && !job_file_store(jobs_path(name), &text);
}

// The prolog did not run or found no room, or this epilog is the second. The daemon knows which.
static bool end_unannounced(const char *id, const char *ended, struct settings settings,
                            const struct slurmd *slurmd) {
  struct gres gres = gpus_of_job(settings, slurmd);
  struct text text = describe(id, &gres, settings);
  job_file_add(&text, "unmeasured", "the prolog left no mark");
  return !is_billed(&gres) || job_file_store(jobs_path(ended), &text) || hand_over(ended, &text);
}

int epilog_command(const struct options *options) {
  const char *id = options->operands[0];
  if (id == NULL) {
    return WRONG_USAGE;
  }
  struct settings settings = prepare();
  struct slurmd slurmd = our_slurmd();
  const char *name = file_name(id, &slurmd);
  name = access(jobs_path(name), F_OK) == 0 || access(jobs_path(id), F_OK) != 0 ? name : id;
  grant_withdraw(name);
  grant_withdraw(leaders_name(id, &slurmd) ?: name);
  char *ended = ended_name(name, moment_on_node(moment_now()),
                           variable("ZESD_JOB_ABORTED") ? ".aborted" : "");
  bool is_told = rename(jobs_path(name), jobs_path(ended)) == 0 ||
                 end_unannounced(id, ended, settings, &slurmd);
  hand_over_if_unwatched();
  return !is_told;
}

// For zesd doctor: the folder, the log, a wrong line, where the numbers come from, and their GPUs.
int hook_settings_command(void) {
  struct settings settings = settings_apply();
  if (variable("ZESD_SOCKET") != NULL && access(variable("ZESD_SOCKET"), F_OK) != 0) {
    settings.notice = "jobs.conf has a ZESD_SOCKET at which there is no socket";
  }
  printf("%s\n%s\n%s\n", printable(variable("ZESD_JOBS_DIR") ?: ""), printable(variable("ZESD_JOBS_LOG") ?: ""),
         printable(settings.fault ?: settings.notice ?: ""));
  struct slurmd slurmd = slurmd_of_this_node();
  struct gres_table table;
  bool has_asked = slurmd_gres(&slurmd, &table);
  table = has_asked ? table : gres_of_files();
  if (table.configured) {
    puts(variable("ZESD_GRES_DEVICES") ? "ZESD_GRES_DEVICES"
         : has_asked                   ? "slurmd -G"
                                       : "Slurm's files");
    size_t count = variable("ZESD_GRES_DEVICES") ? 0 : table.files.count;
    const char *fault = gres_pick(table, count > 1 ? format("0-%zu", count - 1) : "0").fault;
    puts(printable(fault ?: ""));
    struct gres one = gres_pick(table, "0");
    for (int number = 1; one.fault == NULL && number <= MOST_SHOWN; number++) {
      puts(printable(one.names.items[0]));
      one = gres_pick(table, format("%d", number));
    }
  }
  return 0;
}
