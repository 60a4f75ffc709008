// What the prolog found out about a job's GPUs, for the job's own processes to read. They cannot
// work it out themselves: they lack the site's settings, and some steps get no numbers from Slurm.
#pragma once

#include "words.h"

// Takes Slurm's list of numbers, and a name for each.
void job_gpus_publish(const char *job_id, const char *numbers, const struct words *names);

void job_gpus_withdraw(const char *job_id);

// Adds the name of each number. If there are no numbers, it first sets them to those of the whole
// job. Returns false if the prolog has not told of them all.
bool job_gpus_find(const char *job_id, const char **numbers, struct words *names);
