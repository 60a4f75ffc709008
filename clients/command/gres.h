// Turns the numbers by which Slurm gives out GPUs into names that the daemon knows.
#pragma once

#include "words.h"

struct gres {
  bool configured;     // Whether Slurm gives out GPUs on this node at all.
  bool shared;         // Whether it can give one GPU to several jobs.
  struct words names;  // Those of the job.
  const char *fault;   // Why they cannot be told, or NULL.
};

// Takes a list such as that of SLURM_JOB_GPUS, or NULL for a job without GPUs.
struct gres gres_find(const char *numbers);
