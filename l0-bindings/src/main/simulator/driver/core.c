// The core API's drivers, devices and their properties.
#include "driver/driver.h"
#include "driver/exposure.h"
#include "entry_points.h"
#include "node/family.h"

#define TIMER_NANOSECONDS 80

ze_result_t sim_zeInit(ze_init_flags_t flags) {
  TRY(driver_init(API_CORE, flags));
  return exposure_init() ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_UNINITIALIZED;
}

ze_result_t sim_zeDriverGet(uint32_t *count, ze_driver_handle_t *drivers) {
  TRY(enter_driver(CALL_zeDriverGet));
  return exposure_list_drivers(count, drivers);
}

ze_result_t sim_zeDriverGetApiVersion(ze_driver_handle_t driver, ze_api_version_t *version) {
  (void)driver;
  TRY(enter_driver(CALL_zeDriverGetApiVersion));
  if (!version) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  *version = ZE_API_VERSION_1_3;
  return ZE_RESULT_SUCCESS;
}

// Loaders call this themselves, so the struct is not held to our stricter checks.
ze_result_t sim_zeDriverGetProperties(ze_driver_handle_t driver,
                                      ze_driver_properties_t *properties) {
  (void)driver;
  TRY(enter_driver(CALL_zeDriverGetProperties));
  if (!properties) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  struct_set_text((char *)properties->uuid.id, sizeof properties->uuid.id,
                  driver_is_npu ? "zesd-sim-npu" : "zesd-sim");
  properties->driverVersion = 1;
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zeDriverGetExtensionProperties(ze_driver_handle_t driver, uint32_t *count,
                                               ze_driver_extension_properties_t *extensions) {
  (void)driver;
  TRY(enter_driver(CALL_zeDriverGetExtensionProperties));
  return handles_list(NULL, 0, count, extensions);
}

ze_result_t sim_zeDeviceGet(ze_driver_handle_t driver, uint32_t *count,
                            ze_device_handle_t *devices) {
  TRY(enter_driver(CALL_zeDeviceGet));
  return exposure_list_devices(driver, count, devices);
}

// What only the core API reports. The figures are invented.
static void set_limits(const struct device *device, int parts, ze_device_properties_t *properties) {
  properties->maxMemAllocSize = device->memory_bytes / device_parts(device) * parts;
  properties->maxHardwareContexts = 65536;
  properties->maxCommandQueuePriority = 0;
  properties->physicalEUSimdWidth = family_is_max(device) ? 16 : 8;
  properties->timerResolution = properties->stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2
                                    ? 1000000000 / TIMER_NANOSECONDS
                                    : TIMER_NANOSECONDS;
  properties->timestampValidBits = 36;
  properties->kernelTimestampValidBits = 32;
}

ze_result_t sim_zeDeviceGetProperties(ze_device_handle_t device,
                                      ze_device_properties_t *properties) {
  struct target target;
  TRY(enter_core_device(CALL_zeDeviceGetProperties, device, &target));
  if (struct_check(properties, ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2) != ZE_RESULT_SUCCESS) {
    TRY(struct_check(properties, ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES));
  }
  int tile = target.kind == HANDLE_CORE_TILE ? target.index : WHOLE_CARD;
  properties->flags = 0;
  identity_core_properties(&target.device, tile, properties);
  if (target.device.npu) return ZE_RESULT_SUCCESS;
  if (exposure_is_subdevice(&target)) {
    properties->flags |= ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE;
    properties->subdeviceId = tile;
  }
  int parts = exposure_parts(&target);
  properties->numSlices = target.device.slices * parts;
  set_limits(&target.device, parts, properties);
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zeDeviceGetSubDevices(ze_device_handle_t device, uint32_t *count,
                                      ze_device_handle_t *subdevices) {
  struct target target;
  TRY(enter_core_device(CALL_zeDeviceGetSubDevices, device, &target));
  return exposure_list_subdevices(&target, count, subdevices);
}

ze_result_t sim_zeDevicePciGetPropertiesExt(ze_device_handle_t handle,
                                            ze_pci_ext_properties_t *properties) {
  struct target target;
  TRY(enter_core_device(CALL_zeDevicePciGetPropertiesExt, handle, &target));
  TRY(struct_check(properties, ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES));
  const struct device *device = &target.device;
  struct address address = device->address;
  properties->address =
      (ze_pci_address_ext_t){address.domain, address.bus, address.device, address.function};
  int32_t gen = device->integrated ? -1 : device->upstream_gen;
  int32_t width = device->integrated ? -1 : device->upstream_width;
  properties->maxSpeed = (ze_pci_speed_ext_t){gen, width, pcie_bandwidth(gen, width)};
  return ZE_RESULT_SUCCESS;
}
