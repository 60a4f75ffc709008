#include "driver/exposure.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum hierarchy { COMPOSITE, FLAT, COMBINED };

// The devices behind one driver handle. The handle is the address of this.
struct group {
  int family;
  bool integrated;
  uint32_t count;
  void *devices[MAX_DEVICES * MAX_TILES];
};

static enum hierarchy hierarchy;
static unsigned selected[MAX_DEVICES];  // for each slot, one bit a tile
static struct group groups[MAX_DEVICES];
static uint32_t group_count;

static enum hierarchy choose_hierarchy(const struct slot *slots, int count) {
  const char *name = getenv("ZE_FLAT_DEVICE_HIERARCHY");
  if (name && strcmp(name, "COMPOSITE") == 0) return COMPOSITE;
  if (name && strcmp(name, "FLAT") == 0) return FLAT;
  if (name && strcmp(name, "COMBINED") == 0) return COMBINED;
  for (int slot = 0; slot < count; slot++) {
    if (slots[slot].flat_by_default) return FLAT;
  }
  return COMPOSITE;
}

// The parts of the mask's device `ordinal` that it selects. Only COMPOSITE takes CARD.TILE.
static unsigned selected_parts(int ordinal, int parts) {
  unsigned all = (1u << parts) - 1, bits = 0;
  const char *mask = getenv("ZE_AFFINITY_MASK");
  if (driver_is_npu || !mask || !*mask || strcmp(mask, "default") == 0) return all;
  while (mask) {
    int device, tile;
    int fields = sscanf(mask, "%9d.%9d", &device, &tile);
    if (fields == 1 && device == ordinal) bits = all;
    if (fields == 2 && device == ordinal && hierarchy == COMPOSITE && tile >= 0 && tile < parts) {
      bits |= 1u << tile;
    }
    mask = strchr(mask, ',');
    if (mask) mask++;
  }
  return bits;
}

// The mask counts through all cards, before they are grouped by family.
static void apply_mask(const struct slot *slots, int count) {
  int ordinal = 0;
  for (int slot = 0; slot < count; slot++) {
    int parts = slots[slot].tiles > 0 ? slots[slot].tiles : 1;
    if (hierarchy == COMPOSITE) {
      selected[slot] = selected_parts(ordinal++, parts);
    } else {
      for (int part = 0; part < parts; part++) {
        selected[slot] |= selected_parts(ordinal++, 1) << part;
      }
    }
  }
}

static struct group *group_of(const struct slot *slot) {
  for (uint32_t i = 0; i < group_count; i++) {
    if (groups[i].family == slot->family) return &groups[i];
  }
  struct group *group = &groups[group_count++];
  group->family = slot->family;
  group->integrated = slot->integrated;
  return group;
}

static int compare_groups(const void *left, const void *right) {
  const struct group *a = left, *b = right;
  return a->integrated != b->integrated ? a->integrated - b->integrated : b->family - a->family;
}

static uint32_t selected_tiles(int slot, void **tiles) {
  uint32_t count = 0;
  for (int tile = 0; tile < MAX_TILES; tile++) {
    if (selected[slot] & 1u << tile) tiles[count++] = handle_of(slot, HANDLE_CORE_TILE, tile);
  }
  return count;
}

static bool has_several_tiles(int slot) {
  return __builtin_popcount(selected[slot]) > 1;
}

static void expose(void) {
  int count;
  const struct slot *slots = driver_slots(&count);
  hierarchy = choose_hierarchy(slots, count);
  apply_mask(slots, count);
  for (int slot = 0; slot < count; slot++) {
    if (!selected[slot]) continue;
    struct group *group = group_of(&slots[slot]);
    // A card of which the mask leaves a single tile appears as that tile.
    if (slots[slot].tiles <= 1 || (hierarchy == COMPOSITE && has_several_tiles(slot))) {
      group->devices[group->count++] = handle_of(slot, HANDLE_CORE_CARD, 0);
    } else {
      group->count += selected_tiles(slot, group->devices + group->count);
    }
  }
  qsort(groups, group_count, sizeof *groups, compare_groups);
}

bool exposure_init(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, expose);
  return group_count > 0;
}

ze_result_t exposure_list_drivers(uint32_t *count, ze_driver_handle_t *drivers) {
  uint32_t available = driver_is_ready(API_CORE) && exposure_init() ? group_count : 0;
  void *handles[MAX_DEVICES];
  for (uint32_t i = 0; i < available; i++) handles[i] = &groups[i];
  TRY(handles_list(handles, available, count, drivers));
  return available > 0 ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_UNINITIALIZED;
}

ze_result_t exposure_list_devices(ze_driver_handle_t driver, uint32_t *count,
                                  ze_device_handle_t *devices) {
  if (!driver_is_ready(API_CORE) || !exposure_init()) return ZE_RESULT_ERROR_UNINITIALIZED;
  for (const struct group *group = groups; group < groups + group_count; group++) {
    if ((void *)driver == group) return handles_list(group->devices, group->count, count, devices);
  }
  return driver ? ZE_RESULT_ERROR_INVALID_ARGUMENT : ZE_RESULT_ERROR_INVALID_NULL_HANDLE;
}

ze_result_t exposure_list_subdevices(const struct target *target, uint32_t *count,
                                     ze_device_handle_t *subdevices) {
  void *tiles[MAX_TILES];
  uint32_t available = exposure_parts(target) > 1 ? selected_tiles(target->slot, tiles) : 0;
  return handles_list(tiles, available, count, subdevices);
}

int exposure_parts(const struct target *target) {
  return target->kind == HANDLE_CORE_TILE ? 1 : __builtin_popcount(selected[target->slot]);
}

bool exposure_is_subdevice(const struct target *target) {
  return target->kind == HANDLE_CORE_TILE && hierarchy != FLAT && has_several_tiles(target->slot);
}
