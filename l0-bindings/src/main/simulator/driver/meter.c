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
#define REFRESH_SECONDS 0.001

// The last reading, and the workload that has run since. Each card's file holds one.
struct meter {
  uint64_t magic;
  struct totals totals;
  struct workload workload;
  double workload_checked;
  int64_t energy_resets;
};

// This process's copy of a card's meter, which carries on if the file cannot be used.
static struct copy {
  pthread_mutex_t lock;
  struct meter meter;
  double visited;  // the check of the node file that it has seen
  int fd;
} copies[MAX_DEVICES] = {[0 ... MAX_DEVICES - 1] = {.lock = PTHREAD_MUTEX_INITIALIZER, .fd = -1}};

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

static void visit_file(struct copy *copy, const struct target *target) {
  if (copy->fd < 0) {
    char name[NAME_MAX];
    snprintf(name, sizeof name, STATE_ENERGY "%s", target->device.id);
    copy->fd = live_open_state(name, O_RDWR | O_CREAT);
  }
  int fd = copy->fd;
  while (fd >= 0 && flock(fd, LOCK_EX) != 0 && errno == EINTR) continue;

  double now = live_now();
  struct meter shared;
  if (fd >= 0 && load(fd, &shared, now) && shared.totals.time >= copy->meter.totals.time)
    copy->meter = shared;
  update(&copy->meter, target, now);
  copy->visited = target->freshness.checked;

  if (fd >= 0) {
    store(fd, &copy->meter);
    flock(fd, LOCK_UN);
  }
}

struct totals meter_read(const struct target *target) {
  struct copy *copy = &copies[target->slot];
  pthread_mutex_lock(&copy->lock);
  bool current = copy->meter.magic == METER_MAGIC && copy->visited >= target->freshness.checked &&
                 live_now() - copy->meter.totals.time < REFRESH_SECONDS;
  if (!current) visit_file(copy, target);
  struct totals totals = copy->meter.totals;
  pthread_mutex_unlock(&copy->lock);
  return totals;
}

uint64_t meter_count(double amount) {
  return (uint64_t)fmod(round(fmax(amount, 0)), 0x1p64);
}

uint64_t meter_microseconds(double seconds) {
  return meter_count(seconds * 1e6);
}
