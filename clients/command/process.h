// What /proc tells of another process.
#pragma once

#include <sys/types.h>

#include "text.h"

// Fields of /proc/PID/stat, counted from the one after the command's name.
enum process_field { PARENT = 2, START_TICKS = 20 };

bool process_read(struct text *text, pid_t pid, const char *file);

// 0 if the process has gone.
double process_field(pid_t pid, enum process_field field);

// The words of cmdline or environ, ending in NULL.
char **process_words(pid_t pid, const char *file);
