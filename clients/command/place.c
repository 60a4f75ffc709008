// zesd-place: passes on what this rank sees, takes the daemon's plan, and becomes the command.
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "caller.h"
#include "commands.h"
#include "daemon.h"
#include "environment.h"
#include "launcher.h"
#include "private.h"
#include "words.h"

#define MAX_CPUS 65536
#define SET_BYTES CPU_ALLOC_SIZE(MAX_CPUS)
#define USAGE \
  "usage: zesd-place [--per tile|device] [--no-bind] [--dry-run [--ranks N]] [--] COMMAND..."

static const char HELP[] = USAGE
    "\n"
    "Give this rank a GPU tile, cores near it and a NIC, and then become the command.\n"
    "Start it under mpiexec, mpirun, srun, flux run or torchrun.\n"
    "\n"
    "  --per tile|device  What each rank gets: a tile, or a whole card. Default: tile.\n"
    "  --no-bind          Set the variables, but leave the rank's CPUs as they are.\n"
    "  --dry-run          Print the plan as a table, and run nothing. It needs no launcher.\n"
    "  --ranks N          For --dry-run without a launcher. Default: one for each tile.\n"
    "  --simulate NODE    Use a private daemon on a simulated node, such as aurora.\n"
    "  -h, --help         Show this help.\n"
    "\n"
    "It sets ZE_AFFINITY_MASK, ZE_FLAT_DEVICE_HIERARCHY, ZESD_RANK_DEVICE, ZESD_RANK_CPUS,\n"
    "ZESD_RANK_NIC, ZESD_LOCAL_RANK and, unless that is set, OMP_NUM_THREADS. Under torchrun it\n"
    "sets LOCAL_RANK to 0.\n"
    "Example: mpiexec -n 12 zesd-place ./solver\n";

// The server's LocalRank and RankRequest have the rules for these.
static const char *const PASSED_ON[] = {"LOCAL_RANK",
                                        "LOCAL_WORLD_SIZE",
                                        "RANK",
                                        "GROUP_RANK",
                                        "WORLD_SIZE",
                                        "GROUP_WORLD_SIZE",
                                        "PALS_LOCAL_RANKID",
                                        "PALS_LOCAL_SIZE",
                                        "PALS_APID",
                                        "OMPI_COMM_WORLD_LOCAL_RANK",
                                        "OMPI_COMM_WORLD_LOCAL_SIZE",
                                        "MPI_LOCALRANKID",
                                        "MPI_LOCALNRANKS",
                                        "FLUX_TASK_LOCAL_ID",
                                        "FLUX_JOB_SIZE",
                                        "FLUX_JOB_NNODES",
                                        "FLUX_JOB_ID",
                                        "SLURM_LOCALID",
                                        "SLURM_NODEID",
                                        "SLURM_STEP_TASKS_PER_NODE",
                                        "SLURM_JOB_ID",
                                        "SLURM_STEP_ID",

                                        "ZESD_LOCAL_SIZE",
                                        "OMP_NUM_THREADS",
                                        NULL};

struct flags {
  const char *per, *ranks, *simulate;
  bool no_bind, dry_run, help;
  char **command;
};

static const char *value_of(char ***word, const char *flag) {
  size_t length = strlen(flag);
  if (strncmp(**word, flag, length) != 0) {
    return NULL;
  }
  return (**word)[length] == '='           ? **word + length + 1
         : !(**word)[length] && (*word)[1] ? *++*word
                                           : NULL;
}

static bool parse(char **word, struct flags *flags) {
  for (const char *value; *word != NULL && **word == '-'; word++) {
    if (strcmp(*word, "--") == 0) {
      word++;
      break;
    } else if (strcmp(*word, "--no-bind") == 0) {
      flags->no_bind = true;
    } else if (strcmp(*word, "--dry-run") == 0) {
      flags->dry_run = true;
    } else if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0) {
      return flags->help = true;
    } else if ((value = value_of(&word, "--per")) != NULL) {
      flags->per = value;
    } else if ((value = value_of(&word, "--simulate")) != NULL) {
      flags->simulate = value;
    } else if ((flags->ranks = value_of(&word, "--ranks")) == NULL) {
      return false;
    }
  }
  flags->command = word;
  return flags->dry_run || (*word != NULL && flags->ranks == NULL);
}

// In the kernel's list form, or NULL.
static const char *cpus_of(pid_t pid) {
  static const char key[] = "\nCpus_allowed_list:\t";
  struct text status = {0};
  char *list = text_read_file(&status, format("/proc/%d/status", pid), 1 << 20)
                   ? strstr(status.bytes, key)
                   : NULL;
  return list ? strsep(&(char *){list + strlen(key)}, "\n") : NULL;
}

static bool bind_to(const char *list) {
  struct words numbers = {0};
  cpu_set_t *set = CPU_ALLOC(MAX_CPUS);
  if (set == NULL || !words_expand(&numbers, format("[%s]", list))) {
    return false;
  }
  CPU_ZERO_S(SET_BYTES, set);
  for (size_t i = 0; i < numbers.count; i++) {
    CPU_SET_S(atoi(numbers.items[i]), SET_BYTES, set);
  }
  return sched_setaffinity(0, SET_BYTES, set) == 0;
}

static char *query_of(const struct flags *flags) {
  struct text query = {0};
  caller_add_parameters(&query);
  for (const char *const *name = PASSED_ON; *name != NULL; name++) {
    text_add_parameter(&query, *name, variable(*name));
  }
  if (variable("SLURM_STEP_TASKS_PER_NODE") == NULL) {
    text_add_parameter(&query, "SLURM_TASKS_PER_NODE", variable("SLURM_TASKS_PER_NODE"));
  }
  text_add_parameter(&query, "per", flags->per);
  text_add_parameter(&query, "ranks", flags->ranks);
  text_add_parameter(&query, "dry_run", flags->dry_run ? "true" : NULL);
  text_add_parameter(&query, "cpus", variable("ZESD_CPUS") ?: cpus_of(getpid()));
  text_add_parameter(&query, "launcher_cpus",
                     variable("ZESD_LAUNCHER_CPUS") ?: variable("ZESD_CPUS") ?: cpus_of(launcher_pid()));
  text_printf(&query, "&launcher=%d-%.2f", launcher_pid(), launcher_start());
  return query.bytes;
}

int place_command(char **words) {
  struct flags flags = {0};
  program_name = "zesd-place";
  if (!parse(words, &flags)) {
    say(USAGE);
    return 2;
  } else if (flags.help) {
    return !write_all(STDOUT_FILENO, HELP, strlen(HELP));
  }
  struct options here = {.simulate = flags.simulate, .is_local = true};
  const char *fault = private_or_any_daemon(&here, getpid());
  if (fault != NULL) {
    say("%s", fault);
    return 1;
  }
  sighandler_t on_broken_pipe = signal(SIGPIPE, SIG_IGN);
  struct reply plan =
      daemon_ask(&(struct request){"/v1/rank", query_of(&flags), NULL, NULL}, UNSEEN_SECONDS);
  signal(SIGPIPE, on_broken_pipe);
  if (plan.status != OK) {
    say("%s", plan.body.bytes);
    return 1;
  } else if (flags.dry_run) {
    return !write_all(STDOUT_FILENO, plan.body.bytes, plan.body.size);
  }
  for (char *rest = plan.body.bytes, *line; *(line = strsep(&rest, "\n") ?: "");) {
    putenv(line);
  }
  const char *cpus = variable("ZESD_RANK_CPUS") ?: "";
  if (!flags.no_bind && !bind_to(cpus)) {
    say("cannot bind this rank to the CPUs %s: %m", cpus);
    return 1;
  }
  execvp(flags.command[0], flags.command);
  int code = errno == ENOENT ? 127 : 126;
  say("cannot run %s: %m", flags.command[0]);
  return code;
}
