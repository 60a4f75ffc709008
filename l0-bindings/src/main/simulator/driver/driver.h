// What the calls share: initialisation, handles, and the checks at the start of each call.
#pragma once

#include "driver/live.h"
#include "level_zero.h"
#include "node/node.h"

#define INTEL_VENDOR_ID 0x8086
#define WHOLE_CARD (-1)

// Returns from the calling function unless the expression gives success.
#define TRY(expression)                                     \
  do {                                                      \
    ze_result_t try_result = (expression);                  \
    if (try_result != ZE_RESULT_SUCCESS) return try_result; \
  } while (0)

// Which of the two libraries this is.
extern const bool driver_is_npu;

enum api { API_CORE, API_SYSMAN };

// A device found at initialisation. As with the real driver, the list never changes afterwards.
struct slot {
  char id[ID_SIZE];
  struct address address;
  bool integrated;
  int tiles;
  int family;
  bool flat_by_default;
};

enum handle_kind {
  HANDLE_CORE_CARD,
  HANDLE_CORE_TILE,
  HANDLE_SYSMAN_DEVICE,
  HANDLE_MEMORY,
  HANDLE_POWER,
  HANDLE_FABRIC_PORT,
  HANDLE_ENGINE,
  HANDLE_FREQUENCY,
  HANDLE_TEMPERATURE,
  HANDLE_FAN,
  HANDLE_RAS,
  HANDLE_FIRMWARE,
  HANDLE_KINDS,
};

// What a handle stands for, with a copy of the device that no reload can change under the call.
struct target {
  enum handle_kind kind;
  int slot;
  int index;
  struct device device;
  struct freshness freshness;
};

// init.c
ze_result_t driver_init(enum api api, uint32_t flags);
bool driver_is_ready(enum api api);
bool driver_has_legacy_sysman(void);
// The devices in the order in which ZE_AFFINITY_MASK counts them.
const struct slot *driver_slots(int *count);

// handles.c
void *handle_of(int slot, enum handle_kind kind, int index);
// Level Zero's convention for lists: a count of 0 or no array asks how many there are.
ze_result_t handles_list(void *const *handles, uint32_t available, uint32_t *count, void *out);
// Lists the target's handles of one kind, with indexes from 0.
ze_result_t handles_list_kind(const struct target *target, enum handle_kind kind,
                              uint32_t available, uint32_t *count, void *out);

// Lists those of the target's handles of one kind that exist, so that each keeps its meaning when a
// change of the node removes others.
typedef bool handle_exists(const struct device *device, int index);
ze_result_t handles_list_existing(const struct target *target, enum handle_kind kind,
                                  handle_exists *exists, uint32_t *count, void *out);

// Every call starts with one of these, which trace it and apply its faults.
ze_result_t enter_driver(enum call call);
ze_result_t enter_core_device(enum call call, const void *handle, struct target *target);
ze_result_t enter_sysman_device(enum call call, const void *handle, struct target *target);
ze_result_t enter_component(enum call call, const void *handle, enum handle_kind kind,
                            struct target *target);
// As enter_component, but NOT_AVAILABLE if the component no longer exists.
ze_result_t enter_existing(enum call call, const void *handle, enum handle_kind kind,
                           handle_exists *exists, struct target *target);

// structs.c
// Checks a caller's struct that takes no extension.
ze_result_t struct_check(const void *structure, uint32_t stype);
// Checks a caller's struct whose pNext is null or one extension of the given type and size.
ze_result_t struct_check_extended(const void *structure, uint32_t stype, uint32_t extension_stype,
                                  size_t extension_size);
// Checks a struct behind a pointer that may be garbage.
ze_result_t struct_check_nested(const void *structure, uint32_t stype, size_t size);
void struct_set_text(char *field, size_t size, const char *text);
#define SET_TEXT(field, text) struct_set_text(field, sizeof(field), text)

// identity.c. The tile may be WHOLE_CARD.
void identity_uuid(const struct device *device, int tile, uint8_t uuid[ZE_MAX_DEVICE_UUID_SIZE]);
void identity_core_properties(const struct device *device, int tile,
                              ze_device_properties_t *properties);
