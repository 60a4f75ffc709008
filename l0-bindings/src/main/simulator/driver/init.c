// The two ways to initialise, and how they get in each other's way.
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "driver/driver.h"
#include "node/family.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool attempted[2];
static ze_result_t outcome[2];
static atomic_bool ready[2];
static atomic_bool legacy_sysman;

static pthread_once_t discovery = PTHREAD_ONCE_INIT;
static struct slot slots[MAX_DEVICES];
static int slot_count;
static bool has_xe_card;
static bool reversed;

static bool variable_is_set(const char *name) {
  const char *value = getenv(name);
  return value && strcmp(value, "1") == 0;
}

static int compare_slots(const void *left, const void *right) {
  const struct slot *a = left, *b = right;
  if (a->integrated != b->integrated && !variable_is_set("ZE_ENABLE_PCI_ID_DEVICE_ORDER")) {
    return a->integrated ? 1 : -1;
  }
  uint64_t first = address_number(a->address), second = address_number(b->address);
  int order = (first > second) - (first < second);
  return reversed ? -order : order;
}

// ZESD_SIM_VISIBLE stands for a cgroup that lets the process open only some cards.
static bool is_visible(const struct device *device) {
  const char *list = getenv("ZESD_SIM_VISIBLE");
  if (!list || device->npu) return true;
  while (*list) {
    size_t length = strcspn(list, ",");
    if (length == strlen(device->id) && strncasecmp(list, device->id, length) == 0) return true;
    list += length + (list[length] == ',');
  }
  return false;
}

static void discover(void) {
  const struct node *node = live_lock(NULL);
  for (int i = 0; i < node->device_count; i++) {
    const struct device *device = &node->devices[i];
    if (!device->present || device->npu != driver_is_npu || !is_visible(device)) continue;
    struct slot *slot = &slots[slot_count++];
    *slot = (struct slot){
        .address = device->address,
        .integrated = device->integrated,
        .tiles = (int)device->tiles,
        .family = family_of(device),
        .flat_by_default = family_is_max(device) || device->tiles > 1,
    };
    strcpy(slot->id, device->id);
    has_xe_card |= device->kernel_driver == KERNEL_XE;
  }
  reversed = node->core_order_reversed;
  live_unlock();
  qsort(slots, slot_count, sizeof *slots, compare_slots);
}

static ze_result_t first_init(enum api api) {
  pthread_once(&discovery, discover);
  if (slot_count == 0) return ZE_RESULT_ERROR_UNINITIALIZED;
  if (api == API_CORE) {
    legacy_sysman = variable_is_set("ZES_ENABLE_SYSMAN") && !ready[API_SYSMAN];
  } else if (legacy_sysman && !has_xe_card && !driver_is_npu) {
    return ZE_RESULT_ERROR_UNINITIALIZED;
  }
  ready[api] = true;
  return ZE_RESULT_SUCCESS;
}

ze_result_t driver_init(enum api api, uint32_t flags) {
  ze_result_t fault = enter_driver(api == API_CORE ? CALL_zeInit : CALL_zesInit);
  uint32_t own_flag = driver_is_npu ? ZE_INIT_FLAG_VPU_ONLY : ZE_INIT_FLAG_GPU_ONLY;
  if (api == API_CORE && flags && !(flags & own_flag)) return ZE_RESULT_ERROR_UNINITIALIZED;

  // Intel's driver runs each init once in a process, and remembers a failure too.
  pthread_mutex_lock(&lock);
  if (!attempted[api]) outcome[api] = fault != ZE_RESULT_SUCCESS ? fault : first_init(api);
  attempted[api] = true;
  ze_result_t result = outcome[api];
  pthread_mutex_unlock(&lock);
  return result;
}

bool driver_is_ready(enum api api) {
  return ready[api];
}

bool driver_has_legacy_sysman(void) {
  return legacy_sysman;
}

const struct slot *driver_slots(int *count) {
  pthread_once(&discovery, discover);
  if (count) *count = slot_count;
  return slots;
}
