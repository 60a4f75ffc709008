// Memory modules: one on each tile, or one on a card without tiles.
#include "driver/driver.h"
#include "driver/meter.h"
#include "driver/model.h"
#include "entry_points.h"

// Invented: a module's bytes per second, and the shares of them that flow at full load.
#define HBM_BANDWIDTH 1600e9
#define GDDR6_BANDWIDTH 456e9
#define READ_SHARE 0.4
#define WRITE_SHARE 0.2
// High enough that no memory_traffic_shift_bytes takes the counter below 0.
#define FIRST_READ_COUNT (UINT64_C(1) << 50)

static const zes_mem_health_t healths[] = {
    [HEALTH_UNKNOWN] = ZES_MEM_HEALTH_UNKNOWN,   [HEALTH_OK] = ZES_MEM_HEALTH_OK,
    [HEALTH_DEGRADED] = ZES_MEM_HEALTH_DEGRADED, [HEALTH_CRITICAL] = ZES_MEM_HEALTH_CRITICAL,
    [HEALTH_REPLACE] = ZES_MEM_HEALTH_REPLACE,
};

static const zes_mem_type_t types[] = {
    [MEMORY_NONE] = ZES_MEM_TYPE_FORCE_UINT32,
    [MEMORY_HBM] = ZES_MEM_TYPE_HBM,
    [MEMORY_GDDR6] = ZES_MEM_TYPE_GDDR6,
    [MEMORY_SYSTEM] = ZES_MEM_TYPE_FORCE_UINT32,  // what the real driver gives for host RAM
};

static int module_count(const struct device *device) {
  return device->memory_type == MEMORY_NONE ? 0 : device_parts(device);
}

static zes_mem_health_t health(const struct device *device) {
  if (device->memory_health != HEALTH_AUTO) return healths[device->memory_health];
  return device->memory_type == MEMORY_HBM ? ZES_MEM_HEALTH_OK : ZES_MEM_HEALTH_UNKNOWN;
}

static ze_result_t enter_module(enum call call, zes_mem_handle_t module, struct target *target) {
  TRY(enter_component(call, module, HANDLE_MEMORY, target));
  return target->index < module_count(&target->device) ? ZE_RESULT_SUCCESS
                                                       : ZE_RESULT_ERROR_NOT_AVAILABLE;
}

ze_result_t sim_zesDeviceEnumMemoryModules(zes_device_handle_t device, uint32_t *count,
                                           zes_mem_handle_t *modules) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceEnumMemoryModules, device, &target));
  return handles_list_kind(&target, HANDLE_MEMORY, module_count(&target.device), count, modules);
}

ze_result_t sim_zesMemoryGetProperties(zes_mem_handle_t module, zes_mem_properties_t *properties) {
  struct target target;
  TRY(enter_module(CALL_zesMemoryGetProperties, module, &target));
  TRY(struct_check(properties, ZES_STRUCTURE_TYPE_MEM_PROPERTIES));
  const struct device *device = &target.device;
  properties->type = types[device->memory_type];
  properties->onSubdevice = device->tiles > 0;
  properties->subdeviceId = target.index;
  properties->location =
      device->memory_type == MEMORY_SYSTEM ? ZES_MEM_LOC_SYSTEM : ZES_MEM_LOC_DEVICE;
  // On i915 this can be 0, so callers must take the size from the state.
  bool knows_size = device->kernel_driver == KERNEL_XE || device->tiles > 0;
  properties->physicalSize = knows_size ? model_memory_size(device, target.index) : 0;
  properties->busWidth = -1;
  properties->numChannels = -1;
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesMemoryGetState(zes_mem_handle_t module, zes_mem_state_t *state) {
  struct target target;
  TRY(enter_module(CALL_zesMemoryGetState, module, &target));
  TRY(struct_check(state, ZES_STRUCTURE_TYPE_MEM_STATE));
  const struct device *device = &target.device;
  state->health = health(device);
  state->size = model_memory_size(device, target.index);
  state->free = state->size - model_memory_used(device, target.index, live_now());
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesMemoryGetBandwidth(zes_mem_handle_t module, zes_mem_bandwidth_t *bandwidth) {
  struct target target;
  TRY(enter_module(CALL_zesMemoryGetBandwidth, module, &target));
  if (!bandwidth) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  const struct device *device = &target.device;
  if (device->memory_bandwidth == COUNTER_ZERO) {
    *bandwidth = (zes_mem_bandwidth_t){0};
    return ZE_RESULT_SUCCESS;
  }
  if (!device_is_board(device)) return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  double maximum = device->memory_type == MEMORY_HBM ? HBM_BANDWIDTH : GDDR6_BANDWIDTH;
  struct totals totals = meter_read(&target);
  double bytes = totals.busy_seconds[target.index] * maximum;
  bandwidth->readCounter = FIRST_READ_COUNT + meter_count(bytes * READ_SHARE) +
                           (uint64_t)device->memory_traffic_shift_bytes;
  bandwidth->writeCounter = meter_count(bytes * WRITE_SHARE);
  bandwidth->maxBandwidth = (uint64_t)maximum;
  bandwidth->timestamp = meter_microseconds(totals.time);
  return ZE_RESULT_SUCCESS;
}
