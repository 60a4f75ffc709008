// A copy of the daemon's samples of one energy total, as /v1/samples gives them.
#pragma once

#include "request.h"

struct sample {
  int64_t nanos, microjoules;
  int64_t stretch;      // The energy between two samples is known if this is the same in both.
  float error_joules;   // Its part in the bound of a figure.
  uint16_t most_watts;  // Up to it, or 0 if that is not known.
  bool after_gap;       // The total cannot be told between the sample before and this one.
};

struct samples {
  struct sample *items;
  size_t count, capacity;
};

// Takes in the lines that are newer than the last sample. Returns false for want of memory.
bool samples_add(struct samples *samples, const char *lines);

// The time of the newest, or 0.
int64_t samples_end(const struct samples *samples);

struct figure {
  double joules, error_joules;
  bool is_estimate;
};

int samples_measure(const struct samples *samples, int64_t begin, int64_t end,
                    struct figure *figure, zesd_error *error);
