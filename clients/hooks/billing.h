// Gets the reports of jobs that have ended into the job log, each exactly once.
#pragma once

#include <stdbool.h>

#define ENDED ".ended."

// Logs one ended job, and removes its file. Returns false if that has to wait for the daemon.
bool bill(const char *path);

// Leaves a process behind that bills all ended jobs when it can, unless there are none.
void bill_later(void);
