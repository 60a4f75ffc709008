// Whether memory is protected by ECC.
#include "driver/driver.h"
#include "entry_points.h"

static const zes_device_ecc_state_t states[] = {
    [ECC_UNAVAILABLE] = ZES_DEVICE_ECC_STATE_UNAVAILABLE,
    [ECC_ENABLED] = ZES_DEVICE_ECC_STATE_ENABLED,
    [ECC_DISABLED] = ZES_DEVICE_ECC_STATE_DISABLED,
};

ze_result_t sim_zesDeviceGetEccState(zes_device_handle_t handle,
                                     zes_device_ecc_properties_t *state) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceGetEccState, handle, &target));
  TRY(struct_check(state, ZES_STRUCTURE_TYPE_DEVICE_ECC_PROPERTIES));
  if (!device_is_board(&target.device)) return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  state->currentState = state->pendingState = states[target.device.ecc];
  state->pendingAction = ZES_DEVICE_ACTION_NONE;
  return ZE_RESULT_SUCCESS;
}
