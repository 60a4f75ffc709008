// Handles, and the way into a call from one.
#include <string.h>

#include "driver/driver.h"
#include "driver/faults.h"

#define MAX_INDEX (MAX_TILES * MAX_PORTS)

// A handle is the address of a cell here. Its position says what it stands for, so a stray
// pointer is recognised without being followed.
static void *cells[MAX_DEVICES][HANDLE_KINDS][MAX_INDEX];

void *handle_of(int slot, enum handle_kind kind, int index) {
  return &cells[slot][kind][index];
}

static bool decode(const void *handle, struct target *target) {
  uintptr_t offset = (uintptr_t)handle - (uintptr_t)cells;
  if (offset >= sizeof cells) return false;
  int cell = (int)(offset / sizeof(void *));
  target->index = cell % MAX_INDEX;
  target->kind = cell / MAX_INDEX % HANDLE_KINDS;
  target->slot = cell / MAX_INDEX / HANDLE_KINDS;
  return true;
}

ze_result_t handles_list(void *const *handles, uint32_t available, uint32_t *count, void *out) {
  if (!count) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  bool fill = out && *count > 0;
  if (!fill || *count > available) *count = available;
  if (fill && *count > 0) memcpy(out, handles, *count * sizeof *handles);
  return ZE_RESULT_SUCCESS;
}

ze_result_t handles_list_kind(const struct target *target, enum handle_kind kind,
                              uint32_t available, uint32_t *count, void *out) {
  void *handles[MAX_INDEX];
  for (uint32_t i = 0; i < available; i++) handles[i] = handle_of(target->slot, kind, (int)i);
  return handles_list(handles, available, count, out);
}

ze_result_t handles_list_existing(const struct target *target, enum handle_kind kind,
                                  handle_exists *exists, uint32_t *count, void *out) {
  void *handles[MAX_INDEX];
  uint32_t available = 0;
  for (int i = 0; i < MAX_INDEX; i++) {
    if (exists(&target->device, i)) handles[available++] = handle_of(target->slot, kind, i);
  }
  return handles_list(handles, available, count, out);
}

ze_result_t enter_driver(enum call call) {
  return faults_apply(call, driver_is_npu ? NPU_ID : "-");
}

static ze_result_t enter(enum call call, const void *handle, unsigned kinds,
                         struct target *target) {
  if (!handle) return ZE_RESULT_ERROR_INVALID_NULL_HANDLE;
  if (!decode(handle, target) || !(kinds & 1u << target->kind)) {
    return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  }
  const char *id = driver_slots(NULL)[target->slot].id;
  TRY(faults_apply(call, id));

  const struct device *device = node_device(live_lock(&target->freshness), id);
  bool present = device && device->present;
  if (present) target->device = *device;
  live_unlock();
  return present ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_DEVICE_LOST;
}

#define CORE_KINDS (1u << HANDLE_CORE_CARD | 1u << HANDLE_CORE_TILE)

ze_result_t enter_core_device(enum call call, const void *handle, struct target *target) {
  return enter(call, handle, CORE_KINDS, target);
}

ze_result_t enter_sysman_device(enum call call, const void *handle, struct target *target) {
  TRY(enter(call, handle, CORE_KINDS | 1u << HANDLE_SYSMAN_DEVICE, target));
  if (target->kind == HANDLE_SYSMAN_DEVICE) return ZE_RESULT_SUCCESS;
  // A core handle cast to a Sysman one is the legacy way, which only i915 supports.
  bool works = driver_has_legacy_sysman() && target->device.kernel_driver != KERNEL_XE;
  return works ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_UNINITIALIZED;
}

ze_result_t enter_component(enum call call, const void *handle, enum handle_kind kind,
                            struct target *target) {
  return enter(call, handle, 1u << kind, target);
}

ze_result_t enter_existing(enum call call, const void *handle, enum handle_kind kind,
                           handle_exists *exists, struct target *target) {
  TRY(enter_component(call, handle, kind, target));
  return exists(&target->device, target->index) ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_NOT_AVAILABLE;
}
