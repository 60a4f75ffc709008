// What the core API shows to this process, after ZE_AFFINITY_MASK and ZE_FLAT_DEVICE_HIERARCHY.
#pragma once

#include "driver/driver.h"

// Fixes the view at its first call. False if the mask leaves no device.
bool exposure_init(void);

ze_result_t exposure_list_drivers(uint32_t *count, ze_driver_handle_t *drivers);
ze_result_t exposure_list_devices(ze_driver_handle_t driver, uint32_t *count,
                                  ze_device_handle_t *devices);
ze_result_t exposure_list_subdevices(const struct target *target, uint32_t *count,
                                     ze_device_handle_t *subdevices);

// How many tiles the mask leaves to the handle. A card without sub-devices is one.
int exposure_parts(const struct target *target);

// Whether the handle is a tile with a card above it, rather than one that stands as a device.
bool exposure_is_subdevice(const struct target *target);
