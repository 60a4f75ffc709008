// Prints "DRIVER_INDEX DEVICE_INDEX UUID" for each device that an application sees.
// Build: gcc -I HEADERS ze_devices.c -ldl
#include <dlfcn.h>
#include <level_zero/ze_api.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_HANDLES 256

// Calls a function of the loader, and exits unless it succeeds.
#define CALL(name, ...) check(#name, ((__typeof__(name) *)find(#name))(__VA_ARGS__))

static void *find(const char *name) {
  void *loader = dlopen("libze_loader.so.1", RTLD_NOW);
  void *function = loader ? dlsym(loader, name) : NULL;
  if (!function) {
    fprintf(stderr, "%s\n", dlerror());
    exit(1);
  }
  return function;
}

static void check(const char *name, ze_result_t result) {
  if (result == ZE_RESULT_SUCCESS) return;
  fprintf(stderr, "%s failed with 0x%x\n", name, (unsigned)result);
  exit(1);
}

static void print_devices(uint32_t driver_index, ze_driver_handle_t driver) {
  ze_device_handle_t devices[MAX_HANDLES];
  uint32_t count = 0;
  CALL(zeDeviceGet, driver, &count, NULL);
  if (count > MAX_HANDLES) count = MAX_HANDLES;
  CALL(zeDeviceGet, driver, &count, devices);
  for (uint32_t i = 0; i < count; i++) {
    ze_device_properties_t properties = {.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
    CALL(zeDeviceGetProperties, devices[i], &properties);
    printf("%u %u ", driver_index, i);
    for (int byte = 0; byte < ZE_MAX_DEVICE_UUID_SIZE; byte++) {
      printf("%02x", properties.uuid.id[byte]);
    }
    putchar('\n');
  }
}

int main(void) {
  ze_driver_handle_t drivers[MAX_HANDLES];
  uint32_t count = 0;
  CALL(zeInit, 0);
  CALL(zeDriverGet, &count, NULL);
  if (count > MAX_HANDLES) count = MAX_HANDLES;
  CALL(zeDriverGet, &count, drivers);
  for (uint32_t i = 0; i < count; i++) print_devices(i, drivers[i]);
  return 0;
}
