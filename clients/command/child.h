// The command of `zesd run`, which must not be able to tell that it is measured.
#pragma once

#include <stdbool.h>

// Starts it, and passes signals on to it. Returns the moment at which it began.
double child_start(char **command);

// Waits until it has ended, the descriptor can be read, or the time is up. Either may be -1.
void child_await(int fd, double seconds);

bool child_has_ended(void);

double child_end(void);

// As a shell gives it.
int child_exit_code(void);

// Ends this process as the command ended.
_Noreturn void child_exit_alike(void);
