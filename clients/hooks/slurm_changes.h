// When Slurm's files were changed, held against the start of a slurmd.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

struct slurm_changes {
  double last;               // Of slurm.conf, gres.conf and what they include, on the wall clock.
  bool to_gres_since_start;  // Whether gres.conf is newer than slurmd.
  bool are_slurmds_own;      // A configless slurmd writes the files that it loads.
};

struct slurm_changes slurm_changes(const char *slurm_conf, pid_t slurmd);
