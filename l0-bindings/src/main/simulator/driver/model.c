#include "driver/model.h"

#include <math.h>

// The wave is a sum of sines, so that its integral is exact. It stays between 0.15 and 0.95.
#define WAVE_MEAN 0.55
static const struct { double amplitude, period; } ripples[] = {{0.3, 90}, {0.1, 23}};
#define TILE_PHASE 0.9

#define IDLE_CELSIUS 36
#define FULL_LOAD_CELSIUS 78
#define THERMAL_LAG_SECONDS 8

#define IDLE_MEMORY_RATIO 0.002
#define FULL_LOAD_MEMORY_RATIO 0.85
#define PAGE_BYTES 4096

struct workload model_workload(const struct device *device) {
  // Hashed, because cards sit at evenly spaced addresses that would otherwise share a phase.
  uint64_t hash = address_number(device->address) * UINT64_C(0x9e3779b97f4a7c15);
  struct workload workload = {
      .load = device->load,
      .phase = 2 * M_PI * ldexp((double)hash, -64),
      .idle_watts = device->idle_watts,
      .max_watts = device->max_watts,
      .parts = device_parts(device),
  };
  for (int part = 0; part < workload.parts; part++) {
    for (int port = 0; port < device->ports_per_tile; port++) {
      if (port_is_up(&device->ports[part][port])) workload.ports_up[part] |= 1u << port;
    }
  }
  return workload;
}

// The mean load over an interval, which may be an instant.
static double mean_load(const struct workload *workload, int part, double from, double to) {
  if (workload->load != LOAD_WAVE) return workload->load;
  double load = WAVE_MEAN;
  for (size_t i = 0; i < COUNT(ripples); i++) {
    double speed = 2 * M_PI / ripples[i].period;
    double phase = (workload->phase + part * TILE_PHASE) * (double)(i + 1);
    double half_angle = speed * (to - from) / 2;
    double damping = half_angle > 0 ? sin(half_angle) / half_angle : 1;
    load += ripples[i].amplitude * damping * sin(speed * (from + to) / 2 + phase);
  }
  return load;
}

double model_joules(const struct workload *workload, int part, double from, double to) {
  double load = mean_load(workload, part, from, to);
  double watts = workload->idle_watts + load * (workload->max_watts - workload->idle_watts);
  return watts * (to - from) / (double)workload->parts;
}

double model_busy_seconds(const struct workload *workload, int part, double from, double to) {
  return mean_load(workload, part, from, to) * (to - from);
}

double model_load(const struct device *device, int part, double time) {
  struct workload workload = model_workload(device);
  return mean_load(&workload, part, time, time);
}

double model_heat(const struct device *device, int part, double time) {
  struct workload workload = model_workload(device);
  return mean_load(&workload, part, time - THERMAL_LAG_SECONDS, time);
}

double model_celsius(const struct device *device, int part, double time) {
  return IDLE_CELSIUS + model_heat(device, part, time) * (FULL_LOAD_CELSIUS - IDLE_CELSIUS);
}

// Splits a card's bytes between its tiles so that they add up exactly.
static uint64_t share(const struct device *device, int part, int64_t bytes) {
  int parts = device_parts(device);
  return (uint64_t)(bytes / parts + (part < bytes % parts ? 1 : 0));
}

uint64_t model_memory_size(const struct device *device, int part) {
  return share(device, part, device->memory_bytes);
}

uint64_t model_memory_used(const struct device *device, int part, double time) {
  if (device->memory_used_bytes != MEMORY_FOLLOWS_LOAD) {
    return share(device, part, device->memory_used_bytes);
  }
  double load = model_load(device, part, time);
  double ratio = IDLE_MEMORY_RATIO + load * (FULL_LOAD_MEMORY_RATIO - IDLE_MEMORY_RATIO);
  return (uint64_t)(ratio * (double)model_memory_size(device, part)) / PAGE_BYTES * PAGE_BYTES;
}
