// What every call does first: leave a line in the trace, and suffer the node's faults.
#pragma once

#include "level_zero.h"
#include "node/calls.h"

// Returns the error to answer with, or success. May hang, or end the process.
ze_result_t faults_apply(enum call call, const char *device);
