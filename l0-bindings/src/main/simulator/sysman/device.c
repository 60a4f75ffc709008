// zesInit, the list of devices, and their properties.
#include "driver/driver.h"
#include "entry_points.h"

// zesd recognises the simulator by the start of this string.
#define DRIVER_VERSION "zesd-sim 1"

ze_result_t sim_zesInit(uint32_t flags) {
  return driver_init(API_SYSMAN, flags);
}

ze_result_t sim_zesDriverGet(uint32_t *count, zes_driver_handle_t *drivers) {
  static void *identity;
  TRY(enter_driver(CALL_zesDriverGet));
  void *handle = &identity;
  bool ready = driver_is_ready(API_SYSMAN);
  TRY(handles_list(&handle, ready ? 1 : 0, count, drivers));
  return ready ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_UNINITIALIZED;
}

ze_result_t sim_zesDeviceGet(zes_driver_handle_t driver, uint32_t *count,
                             zes_device_handle_t *devices) {
  (void)driver;
  TRY(enter_driver(CALL_zesDeviceGet));
  if (!driver_is_ready(API_SYSMAN)) return ZE_RESULT_ERROR_UNINITIALIZED;
  int available;
  driver_slots(&available);
  // The real list is unsorted. Rotating ours leaves no device at its core position.
  void *handles[MAX_DEVICES];
  for (int i = 0; i < available; i++) {
    handles[i] = handle_of((i + 1) % available, HANDLE_SYSMAN_DEVICE, 0);
  }
  return handles_list(handles, available, count, devices);
}

ze_result_t sim_zesDeviceGetProperties(zes_device_handle_t handle,
                                       zes_device_properties_t *properties) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceGetProperties, handle, &target));
  TRY(struct_check_extended(properties, ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES,
                            SIM_STRUCTURE_TYPE_DEVICE_EXT_PROPERTIES,
                            sizeof(sim_device_ext_properties_t)));
  if (properties->core.pNext) return ZE_RESULT_ERROR_INVALID_ARGUMENT;

  const struct device *device = &target.device;
  if (device->survivability) return (ze_result_t)SIM_RESULT_ERROR_SURVIVABILITY_MODE_DETECTED;
  identity_core_properties(device, WHOLE_CARD, &properties->core);
  properties->numSubdevices = device->tiles;
  SET_TEXT(properties->serialNumber, device->serial);
  SET_TEXT(properties->boardNumber, "unknown");
  SET_TEXT(properties->brandName, device->npu ? "NPU" : "Intel(R) Corporation");
  SET_TEXT(properties->modelName, device->model);
  SET_TEXT(properties->vendorName, device->npu ? "INTEL" : "Intel(R) Corporation");
  SET_TEXT(properties->driverVersion, DRIVER_VERSION);

  // The extension is newer than legacy Sysman, which leaves it untouched.
  sim_device_ext_properties_t *extension = properties->pNext;
  if (extension && target.kind == HANDLE_SYSMAN_DEVICE) {
    identity_uuid(device, WHOLE_CARD, extension->uuid);
    extension->type = properties->core.type;
    extension->flags |= properties->core.flags;
  }
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesDeviceGetSubDevicePropertiesExp(zes_device_handle_t device, uint32_t *count,
                                                   sim_subdevice_exp_properties_t *tiles) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceGetSubDevicePropertiesExp, device, &target));
  if (target.kind != HANDLE_SYSMAN_DEVICE) return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  if (!count) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  bool fill = tiles && *count > 0;
  if (!fill || *count > target.device.tiles) *count = target.device.tiles;
  for (uint32_t tile = 0; fill && tile < *count; tile++) {
    TRY(struct_check(&tiles[tile], SIM_STRUCTURE_TYPE_SUBDEVICE_EXP_PROPERTIES));
    tiles[tile].subdeviceId = tile;
    identity_uuid(&target.device, (int)tile, tiles[tile].uuid);
  }
  return ZE_RESULT_SUCCESS;
}
