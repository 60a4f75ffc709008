// A job's file in the jobs folder, through which the prolog and the epilog tell the daemon of it.
// It lists the devices, and has the rest in lines such as "#zesd user=alice".
#pragma once

#include "text.h"

#define ENDED ".ended."

// Does nothing if the value is NULL.
void job_file_add(struct text *text, const char *key, const char *value);

bool job_file_read(const char *path, struct text *text);

// NULL if the file has no such line.
const char *job_file_value(const struct text *text, const char *key);

// Says why, and returns false, if it cannot.
bool job_file_store(const char *path, const struct text *text);

char *jobs_path(const char *name);

// The paths in the jobs folder whose names fit a pattern, ending in NULL.
char **jobs_matching(const char *pattern);
