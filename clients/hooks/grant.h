// What the prolog found out about a job's GPUs, for the job's own processes to read. They cannot
// work it out themselves: they may not ask slurmd, and some steps get no numbers from it.
#pragma once

#include "gres.h"

// Adds two lines: Slurm's numbers and a name for each, or "refused" and why there are no names.
// The parts of one job may add theirs too.
void grant_publish(const char *job, const char *numbers, const struct gres *gres);

void grant_withdraw(const char *job);
