// How a device behaves. Load is a function of time, and every other figure follows from it.
// Times are seconds on the monotonic clock, so all processes see the same node.
#pragma once

#include "node/node.h"

// All that a card's counters depend on. It is stored as it is in the shared meter files.
struct workload {
  double load;  // or LOAD_WAVE
  double phase;
  double idle_watts, max_watts;
  int64_t parts;
  uint32_t ports_up[MAX_TILES];  // a bit for each port
};

struct workload model_workload(const struct device *device);

// The share of the card's energy that one tile's load causes. The shares add up to the card's.
double model_joules(const struct workload *workload, int part, double from, double to);

// The integral of one tile's load.
double model_busy_seconds(const struct workload *workload, int part, double from, double to);

double model_load(const struct device *device, int part, double time);
// From 0 to 1: the load of the last few seconds, which temperatures and fans follow.
double model_heat(const struct device *device, int part, double time);
double model_celsius(const struct device *device, int part, double time);
uint64_t model_memory_size(const struct device *device, int part);
uint64_t model_memory_used(const struct device *device, int part, double time);
