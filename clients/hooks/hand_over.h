// What becomes of the files of jobs that have ended.
#pragma once

#include "text.h"

// Removes those that the daemon has closed.
void hand_over_sweep(void);

// Sends them all to a daemon that watches another folder.
void hand_over_if_unwatched(void);

// Sends the daemon one that is not in its folder. Says why, and returns false, if it cannot.
bool hand_over(const char *name, const struct text *file);
