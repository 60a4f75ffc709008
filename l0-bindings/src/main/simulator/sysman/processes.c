// The processes that use a device.
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/driver.h"
#include "driver/meter.h"
#include "entry_points.h"
#include "state_files.h"

// Above the highest pid that Linux gives out.
#define INVENTED_PID 4200000
#define COMPUTE_CLASS "4"

// A card whose load nobody has set is kept busy by one invented process.
static struct processes processes_of(const struct target *target) {
  const struct device *device = &target->device;
  if (device->processes.given || device->load != LOAD_WAVE || device->npu || device->integrated ||
      device_is_virtual(device)) {
    return device->processes;
  }
  return (struct processes){
      .count = 1,
      .list = {{INVENTED_PID + target->slot, device->memory_bytes >> 22 << 20, LOAD_WAVE}}};
}

static void put(int folder, const char *name, const char *text) {
  int fd = openat(folder, name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (fd >= 0) {
    dprintf(fd, "%s\n", text);
    close(fd);
  }
}

// The busy time goes on from what the folder has, so that a change of the load makes no jump.
static void write_client(int folder, const struct process *process, const struct target *target) {
  char text[64] = "";
  long long busy = 0, then = 0, now = live_now() * 1e9;
  int parts = device_parts(&target->device), fd = openat(folder, ".last", O_RDONLY | O_CLOEXEC);
  if (fd >= 0 && read(fd, text, sizeof text - 1) > 0 &&
      sscanf(text, "%lld %lld", &busy, &then) == 2) {
    busy += (now - then) / 100 * process->percent * parts;
  }
  if (fd >= 0) close(fd);
  if (process->percent == LOAD_WAVE) {
    struct totals totals = meter_read(target);
    busy = 0;
    for (int part = 0; part < parts; part++) busy += totals.busy_seconds[part] * 1e9;
  }
  snprintf(text, sizeof text, "%lld %lld", busy, now);
  put(folder, ".last", text);
  *strchr(text, ' ') = '\0';
  bool is_new = mkdirat(folder, "busy", 0777) == 0;
  put(folder, "busy/" COMPUTE_CLASS, text);
  if (is_new) {
    snprintf(text, sizeof text, "%lld", (long long)process->id);
    put(folder, "pid", text);
    put(folder, "name", process->percent == LOAD_WAVE ? "simulated-job" : "");
  }
}

// Sysman has no load for a process, so it goes where Intel's own i915 has it.
static void write_clients(const struct processes *processes, const struct target *target) {
  char path[PATH_MAX];
  glob_t card = {0};
  snprintf(path, sizeof path, STATE_ROOT "/sys/bus/pci/devices/%s/drm", target->device.id);
  int drm = processes->count > 0 ? live_open_state(path, O_RDONLY | O_DIRECTORY) : -1;
  snprintf(path, sizeof path, "/proc/self/fd/%d/card*", drm);
  for (uint32_t i = 0;
       i < processes->count && drm >= 0 && (i > 0 || glob(path, 0, NULL, &card) == 0); i++) {
    snprintf(path, sizeof path, "%s/clients", card.gl_pathv[0]);
    mkdir(path, 0777);
    snprintf(path, sizeof path, "%s/clients/%lld", card.gl_pathv[0],
             (long long)processes->list[i].id);
    mkdir(path, 0777);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
      write_client(folder, &processes->list[i], target);
      close(folder);
    }
  }
  globfree(&card);
  if (drm >= 0) close(drm);
}

ze_result_t sim_zesDeviceProcessesGetState(zes_device_handle_t handle, uint32_t *count,
                                           zes_process_state_t *states) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceProcessesGetState, handle, &target));
  if (!count) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  const struct processes own = processes_of(&target), *processes = &own;
  uint32_t room = states ? *count : 0;
  *count = processes->count;
  if (room == 0) return ZE_RESULT_SUCCESS;
  // Unlike other lists, the real driver does not cut this one short.
  if (room < processes->count) return ZE_RESULT_ERROR_INVALID_SIZE;
  for (uint32_t i = 0; i < processes->count; i++) {
    TRY(struct_check(&states[i], ZES_STRUCTURE_TYPE_PROCESS_STATE));
    states[i].processId = (uint32_t)processes->list[i].id;
    states[i].memSize = (uint64_t)processes->list[i].bytes;
    states[i].sharedSize = 0;
    states[i].engines = ZES_ENGINE_TYPE_FLAG_COMPUTE;
  }
  write_clients(processes, &target);
  return ZE_RESULT_SUCCESS;
}
