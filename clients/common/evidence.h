// What a process can see of which GPUs are its own. The server's CallerEnvironment has the rules.
#pragma once

#include <stdbool.h>

// They end in NULL.
extern const char *const EVIDENCE_VARIABLES[];

typedef void (*evidence_taker)(void *query, const char *name, const char *value);

// Hands over each piece. Returns whether a prolog has told of the job's GPUs.
bool evidence_gather(evidence_taker take, void *query);

// The numbers that Slurm has told this process, or NULL.
const char *evidence_slurm_numbers(void);
