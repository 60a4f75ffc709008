// The launcher that started this rank, perhaps by way of scripts.
#pragma once

#include <sys/types.h>

// The rank in the whole job, or NULL outside a launcher.
const char *global_rank(void);

// How many ranks the whole job has, or NULL if the launcher does not say.
const char *global_ranks(void);

// The nearest process above this one that does not have its rank.
pid_t launcher_pid(void);

// When that began, in seconds since the boot; never earlier than the truth.
double launcher_start(void);
