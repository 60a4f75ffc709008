// Whether a device needs a reset, or new firmware.
#include "driver/driver.h"
#include "entry_points.h"

ze_result_t sim_zesDeviceGetState(zes_device_handle_t handle, zes_device_state_t *state) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceGetState, handle, &target));
  TRY(struct_check_extended(state, ZES_STRUCTURE_TYPE_DEVICE_STATE,
                            SIM_STRUCTURE_TYPE_DEVICE_EXT_STATE, sizeof(sim_device_ext_state_t)));
  const struct device *device = &target.device;
  if (device->survivability) return (ze_result_t)SIM_RESULT_ERROR_SURVIVABILITY_MODE_DETECTED;
  // The real driver ORs its reasons into whatever the caller left there.
  if (device->reset_required) state->reset |= ZES_RESET_REASON_FLAG_WEDGED;
  state->repaired = ZES_REPAIR_STATUS_UNSUPPORTED;

  // The extension is newer than legacy Sysman, which leaves it untouched.
  sim_device_ext_state_t *extension = (sim_device_ext_state_t *)state->pNext;
  if (extension && target.kind == HANDLE_SYSMAN_DEVICE) {
    extension->flags = device->reset_required ? SIM_DEVICE_STATE_EXT_FLAG_WEDGED
                                              : SIM_DEVICE_STATE_EXT_FLAG_NORMAL;
    if (device->unbound) extension->flags = SIM_DEVICE_STATE_EXT_FLAG_NO_DRIVER;
  }
  return ZE_RESULT_SUCCESS;
}
