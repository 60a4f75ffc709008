// The core API, as far as loaders and legacy Sysman need it.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/driver.h"
#include "entry_points.h"

// The devices that applications see, fixed at the first zeInit.
static void *visible[MAX_DEVICES * MAX_TILES];
static uint32_t visible_count;

// The tiles of device `ordinal` that ZE_AFFINITY_MASK selects, one bit each.
static unsigned selected_tiles(int ordinal, int tiles) {
  unsigned all = (1u << tiles) - 1, selected = 0;
  const char *mask = getenv("ZE_AFFINITY_MASK");
  if (!mask || !*mask) return all;
  while (mask) {
    int device, tile;
    int fields = sscanf(mask, "%9d.%9d", &device, &tile);
    if (fields == 1 && device == ordinal) selected = all;
    if (fields == 2 && device == ordinal && tile >= 0 && tile < tiles) selected |= 1u << tile;
    mask = strchr(mask, ',');
    if (mask) mask++;
  }
  return selected;
}

static void choose_visible(void) {
  // Cards with tiles default to FLAT, and for the others the hierarchies do not differ.
  const char *hierarchy = getenv("ZE_FLAT_DEVICE_HIERARCHY");
  bool composite = hierarchy && strcmp(hierarchy, "COMPOSITE") == 0;
  int slot_count, ordinal = 0;
  const struct slot *slots = driver_slots(&slot_count);
  for (int slot = 0; slot < slot_count; slot++) {
    int tiles = slots[slot].tiles;
    void *card = handle_of(slot, HANDLE_CORE_CARD, 0);
    if (driver_is_npu) {
      visible[visible_count++] = card;
    } else if (tiles == 0) {
      if (selected_tiles(ordinal++, 1)) visible[visible_count++] = card;
    } else if (composite) {
      // A card of which the mask leaves a single tile appears as that tile.
      unsigned selected = selected_tiles(ordinal++, tiles);
      if (!selected) continue;
      bool single = tiles > 1 && __builtin_popcount(selected) == 1;
      visible[visible_count++] =
          single ? handle_of(slot, HANDLE_CORE_TILE, __builtin_ctz(selected)) : card;
    } else {
      for (int tile = 0; tile < tiles; tile++) {
        if (!selected_tiles(ordinal++, 1)) continue;
        visible[visible_count++] = handle_of(slot, HANDLE_CORE_TILE, tile);
      }
    }
  }
}

ze_result_t sim_zeInit(ze_init_flags_t flags) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  TRY(driver_init(API_CORE, flags));
  pthread_once(&once, choose_visible);
  return visible_count > 0 ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_UNINITIALIZED;
}

ze_result_t sim_zeDriverGet(uint32_t *count, ze_driver_handle_t *drivers) {
  return driver_list(API_CORE, count, drivers);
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
  (void)driver;
  TRY(enter_driver(CALL_zeDeviceGet));
  if (!driver_is_ready(API_CORE)) return ZE_RESULT_ERROR_UNINITIALIZED;
  return handles_list(visible, visible_count, count, devices);
}

ze_result_t sim_zeDeviceGetProperties(ze_device_handle_t device,
                                      ze_device_properties_t *properties) {
  struct target target;
  TRY(enter_core_device(CALL_zeDeviceGetProperties, device, &target));
  TRY(struct_check(properties, ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES));
  int tile = target.kind == HANDLE_CORE_TILE ? target.index : WHOLE_CARD;
  identity_core_properties(&target.device, tile, properties);
  return ZE_RESULT_SUCCESS;
}
