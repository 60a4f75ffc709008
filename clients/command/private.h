// A daemon for one user's job, on a node where none is installed.
#pragma once

#include <sys/types.h>

#include "options.h"

// Decides where the daemon is, and starts a private one if none is named, installed or running.
// That one lasts as long as the caller's process. Returns why there is none to ask, or NULL.
const char *private_or_any_daemon(const struct options *options, pid_t caller);
// The same for mark and since, which need one ledger in all of a job's steps.
const char *private_or_any_daemon_of_marks(const struct options *options, pid_t caller);
// Starts the private daemon again, if one was in use and has died.
void private_revive(void);
