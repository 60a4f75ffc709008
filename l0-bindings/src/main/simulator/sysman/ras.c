// The error counters of a Max. A handle's index is tile * ROWS + its row in the table.
#include <stdlib.h>
#include <string.h>

#include "driver/driver.h"
#include "entry_points.h"
#include "node/family.h"

static const zes_ras_error_type_t types[] = {ZES_RAS_ERROR_TYPE_CORRECTABLE,
                                             ZES_RAS_ERROR_TYPE_UNCORRECTABLE};
#define ROWS ((int)COUNT(types))

static bool exists(const struct device *device, int index) {
  return device_is_board(device) && family_is_max(device) && index / ROWS < device_parts(device);
}

ze_result_t sim_zesDeviceEnumRasErrorSets(zes_device_handle_t device, uint32_t *count,
                                          zes_ras_handle_t *handles) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceEnumRasErrorSets, device, &target));
  return handles_list_existing(&target, HANDLE_RAS, exists, count, handles);
}

ze_result_t sim_zesRasGetProperties(zes_ras_handle_t handle, zes_ras_properties_t *properties) {
  struct target target;
  TRY(enter_existing(CALL_zesRasGetProperties, handle, HANDLE_RAS, exists, &target));
  TRY(struct_check(properties, ZES_STRUCTURE_TYPE_RAS_PROPERTIES));
  properties->onSubdevice = target.device.tiles > 0;
  properties->subdeviceId = target.index / ROWS;
  properties->type = types[target.index % ROWS];
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesRasGetState(zes_ras_handle_t handle, ze_bool_t clear, zes_ras_state_t *state) {
  // Clearing takes the counts from every other reader, so a monitor must never do it.
  if (clear) abort();
  struct target target;
  TRY(enter_existing(CALL_zesRasGetState, handle, HANDLE_RAS, exists, &target));
  TRY(struct_check(state, ZES_STRUCTURE_TYPE_RAS_STATE));
  memset(state->category, 0, sizeof state->category);
  if (target.index / ROWS == 0) {
    bool correctable = types[target.index] == ZES_RAS_ERROR_TYPE_CORRECTABLE;
    state->category[ZES_RAS_ERROR_CAT_CACHE_ERRORS] =
        correctable ? target.device.ras_correctable : target.device.ras_uncorrectable;
  }
  return ZE_RESULT_SUCCESS;
}
