#include "launcher.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "environment.h"
#include "text.h"

// Fields of /proc/PID/stat, counted from the one after the command's name.
enum { PARENT = 2, START_TICKS = 20 };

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

static bool read_of_process(struct text *text, pid_t pid, const char *file) {
  char *path = format("/proc/%d/%s", pid, file);
  bool read = text_read_file(text, path, 16 << 20);
  free(path);
  return read;
}

static double status_field(pid_t pid, int number) {
  struct text stat = {0};
  const char *field = read_of_process(&stat, pid, "stat") ? strrchr(stat.bytes, ')') : NULL;
  while (field != NULL && number-- > 0) {
    field = strchr(field + 1, ' ');
  }
  double value = field ? atof(field) : 0;
  text_clear(&stat);
  return value;
}

static bool has_our_rank(pid_t pid) {
  struct text entries = {0};
  text_add(&entries, "", 1);
  char *ours = format("-%s=%s", rank_variable(), global_rank());
  size_t size = strlen(ours) + 1;
  *ours = '\0';
  bool has =
      read_of_process(&entries, pid, "environ") && memmem(entries.bytes, entries.size, ours, size);
  free(ours);
  text_clear(&entries);
  return has;
}

pid_t launcher_pid(void) {
  static pid_t pid;
  if (pid == 0) {
    for (pid = getppid(); rank_variable() != NULL && pid > 1 && has_our_rank(pid);) {
      pid = status_field(pid, PARENT);
    }
  }
  return pid;
}

double launcher_start(void) {
  return (status_field(launcher_pid(), START_TICKS) + 1) / sysconf(_SC_CLK_TCK);
}
