// How the tool gives up.
#pragma once

#include <limits.h>

// Prints exactly one line, whatever bytes the file or its name held, and exits with 1.
__attribute__((noreturn, format(printf, 1, 2))) void die(const char *format, ...);

// As path_join, but dies if the result is too long.
void join(const char *dir, const char *name, char path[PATH_MAX]);
