// Turns the numbers by which Slurm gives out GPUs into names that the daemon knows.
#pragma once

#include "words.h"

// The name of a GPU that is not Intel's.
#define FOREIGN "-"

// A node's GPUs, as Slurm has them.
struct gres_table {
  bool configured;     // Whether Slurm gives out GPUs on this node at all.
  bool shared;         // Whether it can give one GPU to several jobs.
  bool by_address;     // Whether it has found them by itself, so that there are no files.
  struct words files;  // In the order of its numbers.
  const char *fault;   // Why that order cannot be told, or NULL.
};

struct gres {
  bool configured, shared;
  struct words names;  // One for each number.
  const char *fault;
};

// What slurm.conf and gres.conf say, for those who cannot ask slurmd.
struct gres_table gres_of_files(void);

// Takes a list such as that of SLURM_JOB_GPUS, or NULL for a job without GPUs.
struct gres gres_pick(struct gres_table table, const char *numbers);

// Adds the GPUs of one line: each of its files, or one of them if all are of one GPU.
void gres_add_files(struct words *gpus, const struct words *files, bool are_one_gpu);

// The PCI address of a file in /dev/dri, or NULL.
char *gres_address_of(const char *file);
