// What the daemon needs to tell which GPUs this process can use.
#pragma once

#include "text.h"

void caller_add_parameters(struct text *query);

// The libraries cannot read Slurm's files, so they are told what those said, if they were read.
void caller_tell_children(void);
