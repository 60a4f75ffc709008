#include "driver/energy.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "driver/model.h"
#include "state_files.h"

#define METER_MAGIC UINT64_C(0x7a65736473696d31)

// The last reading, and the workload that has run since. Each card's file holds one.
struct meter {
  uint64_t magic;
  struct energy energy;
  struct workload workload;
  double workload_checked;
};

// This process's copies, which carry on if the files cannot be used.
static struct meter meters[MAX_DEVICES];
static pthread_mutex_t meters_lock = PTHREAD_MUTEX_INITIALIZER;

static void advance(struct meter *meter, double time) {
  for (int part = 0; part < meter->workload.parts; part++) {
    meter->energy.joules[part] += model_joules(&meter->workload, part, meter->energy.time, time);
  }
  meter->energy.time = time;
}

static void update(struct meter *meter, const struct target *target, double now) {
  struct workload workload = model_workload(&target->device);
  if (meter->magic != METER_MAGIC) {
    *meter = (struct meter){.magic = METER_MAGIC, .energy.time = now, .workload = workload};
  }
  // A process that has yet to notice a new node file must not bring the old load back.
  if (target->freshness.checked >= meter->workload_checked) {
    advance(meter, fmin(fmax(target->freshness.changed, meter->energy.time), now));
    meter->workload = workload;
    meter->workload_checked = target->freshness.checked;
  }
  advance(meter, now);
}

// A time in the future means that the machine has rebooted, which also resets a real counter.
static bool load(int fd, struct meter *meter, double now) {
  return pread(fd, meter, sizeof *meter, 0) == sizeof *meter && meter->magic == METER_MAGIC &&
         meter->energy.time <= now && meter->workload.parts <= MAX_TILES;
}

static bool store(int fd, const struct meter *meter) {
  return pwrite(fd, meter, sizeof *meter, 0) == sizeof *meter;
}

struct energy energy_read(const struct target *target) {
  char name[NAME_MAX];
  snprintf(name, sizeof name, STATE_ENERGY "%s", target->device.id);
  int fd = live_open_state(name, O_RDWR | O_CREAT);
  while (fd >= 0 && flock(fd, LOCK_EX) != 0 && errno == EINTR) continue;

  pthread_mutex_lock(&meters_lock);
  double now = live_now();
  struct meter *meter = &meters[target->slot];
  struct meter shared;
  if (fd >= 0 && load(fd, &shared, now) && shared.energy.time >= meter->energy.time)
    *meter = shared;
  update(meter, target, now);
  shared = *meter;
  pthread_mutex_unlock(&meters_lock);

  if (fd >= 0) {
    store(fd, &shared);
    close(fd);
  }
  return shared.energy;
}
