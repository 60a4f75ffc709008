#include "slurm_changes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "process.h"
#include "slurm_conf.h"

// A process's start is known to a tick, and a file server's clock is seldom ours.
#define SLACK_SECONDS 1

static double newest;

static double seconds(struct timespec time) {
  return time.tv_sec + time.tv_nsec / 1e9;
}

static double read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return seconds(now);
}

static void note_change(const struct setting_line *line) {
  struct stat file;
  if (stat(line->path, &file) == 0 && seconds(file.st_ctim) > newest) {
    newest = seconds(file.st_ctim);
  }
}

struct slurm_changes slurm_changes(const char *slurm_conf, pid_t slurmd) {
  double now = read_clock(CLOCK_REALTIME);
  double age =
      read_clock(CLOCK_BOOTTIME) - process_field(slurmd, START_TICKS) / sysconf(_SC_CLK_TCK);
  newest = 0;
  slurm_conf_read(gres_conf_beside(slurm_conf), note_change);
  bool is_newer = newest > now - age + SLACK_SECONDS && newest < now + SLACK_SECONDS;
  slurm_conf_read(slurm_conf, note_change);
  return (struct slurm_changes){newest, is_newer,
                                strstr(realpath(slurm_conf, NULL) ?: "", "/conf-cache/") != NULL};
}
