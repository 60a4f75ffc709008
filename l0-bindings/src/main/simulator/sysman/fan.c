// The fan of an Arc card. Its speeds are invented.
#include "driver/driver.h"
#include "driver/model.h"
#include "entry_points.h"
#include "node/family.h"

#define IDLE_RPM 600
#define FULL_LOAD_RPM 2400

static bool exists(const struct device *device, int index) {
  return device_is_board(device) && !family_is_max(device) && index == 0;
}

ze_result_t sim_zesDeviceEnumFans(zes_device_handle_t device, uint32_t *count,
                                  zes_fan_handle_t *handles) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceEnumFans, device, &target));
  return handles_list_existing(&target, HANDLE_FAN, exists, count, handles);
}

ze_result_t sim_zesFanGetProperties(zes_fan_handle_t handle, zes_fan_properties_t *properties) {
  struct target target;
  TRY(enter_existing(CALL_zesFanGetProperties, handle, HANDLE_FAN, exists, &target));
  TRY(struct_check(properties, ZES_STRUCTURE_TYPE_FAN_PROPERTIES));
  properties->onSubdevice = false;
  properties->subdeviceId = 0;
  properties->canControl = false;
  properties->supportedModes = 1u << ZES_FAN_SPEED_MODE_DEFAULT;
  properties->supportedUnits = 1u << ZES_FAN_SPEED_UNITS_RPM;
  properties->maxRPM = -1;
  properties->maxPoints = -1;
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesFanGetState(zes_fan_handle_t handle, zes_fan_speed_units_t units,
                               int32_t *speed) {
  struct target target;
  TRY(enter_existing(CALL_zesFanGetState, handle, HANDLE_FAN, exists, &target));
  if (!speed) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  // As in the real driver, there is no percentage without a known maximum.
  if (units == ZES_FAN_SPEED_UNITS_PERCENT) return ZE_RESULT_ERROR_NOT_AVAILABLE;
  if (units != ZES_FAN_SPEED_UNITS_RPM) return ZE_RESULT_ERROR_INVALID_ENUMERATION;
  double heat = model_heat(&target.device, 0, live_now());
  *speed = (int32_t)lround(IDLE_RPM + heat * (FULL_LOAD_RPM - IDLE_RPM));
  return ZE_RESULT_SUCCESS;
}
