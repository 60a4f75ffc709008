// A copy of the daemon's samples of one energy total, as /v1/samples gives them.
#pragma once

#include "request.h"

struct sample {
  int64_t nanos, microjoules;
  int64_t stretch;  // The energy between two samples is known if this is the same in both.
  bool after_gap;   // The total cannot be told between the sample before and this one.
};

struct samples {
  struct sample *items;
  size_t count, capacity;
};

// Takes in the lines that are newer than the last sample. Returns false for want of memory.
bool samples_add(struct samples *samples, const char *lines);

// The time of the newest, or 0.
int64_t samples_end(const struct samples *samples);

int samples_joules(const struct samples *samples, int64_t begin, int64_t end, double *joules,
                   int *is_estimate, zesd_error *error);
