#include "driver/meter.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "driver/model.h"
#include "state_files.h"

#define METER_MAGIC UINT64_C(0x7a65736473696d32)

// The last reading, and the workload that has run since. Each card's file holds one.
struct meter {
  uint64_t magic;
  struct totals totals;
  struct workload workload;
  double workload_checked;
  int64_t energy_resets;
};

// This process's copies, which carry on if the files cannot be used.
static struct meter meters[MAX_DEVICES];
static double visited[MAX_DEVICES];  // the check of the node file that each copy has seen
static pthread_mutex_t meters_lock = PTHREAD_MUTEX_INITIALIZER;

static void advance(struct meter *meter, double time) {
  const struct workload *workload = &meter->workload;
  struct totals *totals = &meter->totals;
  for (int part = 0; part < workload->parts; part++) {
    totals->joules[part] += model_joules(workload, part, totals->time, time);
    double busy = model_busy_seconds(workload, part, totals->time, time);
    totals->busy_seconds[part] += busy;
    for (int port = 0; port < MAX_PORTS; port++) {
      if (workload->ports_up[part] & 1u << port) totals->port_busy_seconds[part][port] += busy;
    }
  }
  totals->time = time;
}

static void reset_energy(struct meter *meter, const struct device *device) {
  memset(meter->totals.joules, 0, sizeof meter->totals.joules);
  meter->totals.offset_at_reset = device->energy_offset_joules;
  meter->energy_resets = device->energy_resets;
}

static void update(struct meter *meter, const struct target *target, double now) {
  struct workload workload = model_workload(&target->device);
  if (meter->magic != METER_MAGIC) {
    *meter = (struct meter){.magic = METER_MAGIC,
                            .totals.time = now,
                            .workload = workload,
                            .energy_resets = target->device.energy_resets};
  }
  // A process that has yet to notice a new node file must not bring the old load back.
  if (target->freshness.checked >= meter->workload_checked) {
    advance(meter, fmin(fmax(target->freshness.changed, meter->totals.time), now));
    if (meter->energy_resets != target->device.energy_resets) reset_energy(meter, &target->device);
    meter->workload = workload;
    meter->workload_checked = target->freshness.checked;
  }
  advance(meter, now);
}

// A time in the future means that the machine has rebooted, which also resets a real counter.
static bool load(int fd, struct meter *meter, double now) {
  return pread(fd, meter, sizeof *meter, 0) == sizeof *meter && meter->magic == METER_MAGIC &&
         meter->totals.time <= now && meter->workload.parts <= MAX_TILES;
}

static bool store(int fd, const struct meter *meter) {
  return pwrite(fd, meter, sizeof *meter, 0) == sizeof *meter;
}

struct totals meter_read_shared(const struct target *target) {
  char name[NAME_MAX];
  snprintf(name, sizeof name, STATE_ENERGY "%s", target->device.id);
  int fd = live_open_state(name, O_RDWR | O_CREAT);
  while (fd >= 0 && flock(fd, LOCK_EX) != 0 && errno == EINTR) continue;

  pthread_mutex_lock(&meters_lock);
  double now = live_now();
  struct meter *meter = &meters[target->slot];
  struct meter shared;
  if (fd >= 0 && load(fd, &shared, now) && shared.totals.time >= meter->totals.time)
    *meter = shared;
  update(meter, target, now);
  visited[target->slot] = target->freshness.checked;
  shared = *meter;
  pthread_mutex_unlock(&meters_lock);

  if (fd >= 0) {
    store(fd, &shared);
    close(fd);
  }
  return shared.totals;
}

struct totals meter_read(const struct target *target) {
  pthread_mutex_lock(&meters_lock);
  struct meter *meter = &meters[target->slot];
  bool current = meter->magic == METER_MAGIC && visited[target->slot] >= target->freshness.checked;
  if (current) advance(meter, live_now());
  struct totals totals = meter->totals;
  pthread_mutex_unlock(&meters_lock);
  return current ? totals : meter_read_shared(target);
}

uint64_t meter_count(double amount) {
  return (uint64_t)fmod(round(fmax(amount, 0)), 0x1p64);
}

uint64_t meter_microseconds(double seconds) {
  return meter_count(seconds * 1e6);
}
