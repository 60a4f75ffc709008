// A card's firmware images. A handle's index is its row in the table, which is invented.
#include "driver/driver.h"
#include "entry_points.h"
#include "node/family.h"

static const struct {
  const char *name;
  bool max_only;
} images[] = {{"GFX", false}, {"OptionROM", false}, {"PSC", true}};

static bool exists(const struct device *device, int index) {
  return device_is_board(device) && index < (int)COUNT(images) &&
         (!images[index].max_only || family_is_max(device));
}

ze_result_t sim_zesDeviceEnumFirmwares(zes_device_handle_t device, uint32_t *count,
                                       zes_firmware_handle_t *handles) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceEnumFirmwares, device, &target));
  return handles_list_existing(&target, HANDLE_FIRMWARE, exists, count, handles);
}

ze_result_t sim_zesFirmwareGetProperties(zes_firmware_handle_t handle,
                                         zes_firmware_properties_t *properties) {
  struct target target;
  TRY(enter_existing(CALL_zesFirmwareGetProperties, handle, HANDLE_FIRMWARE, exists, &target));
  TRY(struct_check(properties, ZES_STRUCTURE_TYPE_FIRMWARE_PROPERTIES));
  properties->onSubdevice = false;
  properties->subdeviceId = 0;
  properties->canControl = true;
  SET_TEXT(properties->name, images[target.index].name);
  SET_TEXT(properties->version, target.device.firmware_version);
  return ZE_RESULT_SUCCESS;
}
