#include "launcher.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "environment.h"
#include "process.h"

// A launcher inherits the variables of the one that started it, so the inner ones come first.
static const char *const RANKS[] = {"PALS_RANKID", "OMPI_COMM_WORLD_RANK", "PMI_RANK",
                                    "PMIX_RANK",   "FLUX_TASK_RANK",       "SLURM_PROCID",
                                    NULL};

static bool is_number(const char *name) {
  const char *value = variable(name);
  return value && strlen(value) <= 9 && !value[strspn(value, "0123456789")];
}

static const char *rank_variable(void) {
  if (is_number("LOCAL_RANK") && is_number("RANK")) {
    return "RANK";  // torchrun
  }
  const char *const *name = RANKS;
  while (*name != NULL && !is_number(*name)) {
    name++;
  }
  return *name;
}

const char *global_rank(void) {
  return rank_variable() ? variable(rank_variable()) : NULL;
}

const char *global_ranks(void) {
  static const char *const SIZES[][2] = {{"RANK", "WORLD_SIZE"},
                                         {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                         {"PMI_RANK", "PMI_SIZE"},
                                         {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
                                         {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
  for (size_t i = 0; global_rank() != NULL && i < sizeof SIZES / sizeof *SIZES; i++) {
    // PMIx and PALS tell no size, but the launcher behind them gives the same rank.
    if (is_number(SIZES[i][0]) && strcmp(variable(SIZES[i][0]), global_rank()) == 0 &&
        is_number(SIZES[i][1]) && atol(variable(SIZES[i][1])) > atol(global_rank())) {
      return variable(SIZES[i][1]);
    }
  }
  return NULL;
}

static bool has_our_rank(pid_t pid) {
  struct text entries = {0};
  text_add(&entries, "", 1);
  char *ours = format("-%s=%s", rank_variable(), global_rank());
  size_t size = strlen(ours) + 1;
  *ours = '\0';
  bool has =
      process_read(&entries, pid, "environ") && memmem(entries.bytes, entries.size, ours, size);
  free(ours);
  text_clear(&entries);
  return has;
}

pid_t launcher_pid(void) {
  static pid_t pid;
  if (pid == 0) {
    for (pid = getppid(); rank_variable() != NULL && pid > 1 && has_our_rank(pid);) {
      pid = process_field(pid, PARENT);
    }
  }
  return pid;
}

double launcher_start(void) {
  return (process_field(launcher_pid(), START_TICKS) + 1) / sysconf(_SC_CLK_TCK);
}
