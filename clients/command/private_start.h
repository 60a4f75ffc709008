// The folder and the process of a private daemon.
#pragma once

#include <stdbool.h>

// Callers for whom one daemon would see and do the same get the same name.
char *private_folder_name(bool spans_steps);
// Starts a daemon in the folder, unless one has it. Returns a descriptor of its log, TAKEN, or -1
// with errno set.
enum { TAKEN = -2 };
int private_start(const char *folder);
// Keeps the folder's ledger from being cleared away.
void private_keep(const char *folder);
bool private_has_ended(const char *folder);
char *private_last_words(int log);
