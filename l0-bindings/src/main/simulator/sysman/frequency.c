// Frequency domains: the GPU clock of each tile. A handle's index is the tile.
#include "driver/driver.h"
#include "driver/model.h"
#include "entry_points.h"
#include "node/family.h"

#define LOWEST_MHZ 300  // invented

static bool exists(const struct device *device, int index) {
  return !device_is_virtual(device) && index < device_parts(device);
}

static zes_freq_range_t range_of(const struct device *device) {
  double highest = (double)device->clock_mhz;
  return (zes_freq_range_t){.min = fmin(LOWEST_MHZ, highest), .max = highest};
}

static double megahertz(const struct device *device, int part) {
  if (!isnan(device->frequency_mhz)) return device->frequency_mhz;
  zes_freq_range_t range = range_of(device);
  // Aurora's cards keep their full clock at rest.
  if (family_is_max(device)) return range.max;
  return round(range.min + model_load(device, part, live_now()) * (range.max - range.min));
}

ze_result_t sim_zesDeviceEnumFrequencyDomains(zes_device_handle_t device, uint32_t *count,
                                              zes_freq_handle_t *handles) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceEnumFrequencyDomains, device, &target));
  return handles_list_existing(&target, HANDLE_FREQUENCY, exists, count, handles);
}

ze_result_t sim_zesFrequencyGetProperties(zes_freq_handle_t handle,
                                          zes_freq_properties_t *properties) {
  struct target target;
  TRY(enter_existing(CALL_zesFrequencyGetProperties, handle, HANDLE_FREQUENCY, exists, &target));
  TRY(struct_check(properties, ZES_STRUCTURE_TYPE_FREQ_PROPERTIES));
  properties->onSubdevice = target.device.tiles > 0;
  properties->subdeviceId = target.index;
  properties->type = ZES_FREQ_DOMAIN_GPU;
  properties->canControl = true;
  properties->isThrottleEventSupported = false;
  zes_freq_range_t range = range_of(&target.device);
  properties->min = range.min;
  properties->max = range.max;
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesFrequencyGetState(zes_freq_handle_t handle, zes_freq_state_t *state) {
  struct target target;
  TRY(enter_existing(CALL_zesFrequencyGetState, handle, HANDLE_FREQUENCY, exists, &target));
  TRY(struct_check(state, ZES_STRUCTURE_TYPE_FREQ_STATE));
  state->currentVoltage = -1;
  state->tdp = -1;
  state->efficient = range_of(&target.device).min;
  state->request = state->actual = megahertz(&target.device, target.index);
  state->throttleReasons = (zes_freq_throttle_reason_flags_t)target.device.throttle;
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesFrequencyGetRange(zes_freq_handle_t handle, zes_freq_range_t *range) {
  struct target target;
  TRY(enter_existing(CALL_zesFrequencyGetRange, handle, HANDLE_FREQUENCY, exists, &target));
  if (!range) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  *range = range_of(&target.device);
  return ZE_RESULT_SUCCESS;
}
