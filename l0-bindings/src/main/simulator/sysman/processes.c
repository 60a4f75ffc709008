// The processes that use a device.
#include "driver/driver.h"
#include "entry_points.h"

ze_result_t sim_zesDeviceProcessesGetState(zes_device_handle_t handle, uint32_t *count,
                                           zes_process_state_t *states) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceProcessesGetState, handle, &target));
  if (!count) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  const struct processes *processes = &target.device.processes;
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
  return ZE_RESULT_SUCCESS;
}
