// A job's file in the jobs folder, through which the prolog and the epilog tell the daemon of it.
// It lists the devices, and has the rest in lines such as "#zesd user=alice".
#pragma once

#include "report.h"

struct job_file {
  struct text text;
  struct labels labels;
  const char *start, *end;  // On the node's monotonic clock, as written.
  const char *gres;         // Slurm's numbers of the GPUs that no other job can have, or NULL.
  const char *fault;        // Why its bill cannot be complete, or NULL.
  const char *unmeasured;   // Why it can have no figure at all, or NULL.
  char *devices;            // With commas.
};

// Does nothing if the value is NULL.
void job_file_add(struct text *text, const char *key, const char *value);

bool job_file_read(const char *path, struct job_file *job);

// The paths in the jobs folder whose names fit a pattern, ending in NULL.
char **jobs_matching(const char *pattern);

// Appends one whole line to the job log. Says why, and returns false, if it cannot.
bool job_log(const struct text *line);

// Whether one of the log's last lines is of this node's job with that id.
bool job_log_has_lately(const char *id);

bool job_log_empty(const struct job_file *job, const char *reason);
