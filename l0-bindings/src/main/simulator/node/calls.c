#include "node/calls.h"

#include <string.h>

#include "level_zero.h"

#define CALL_ENTRY(name, on_device) {#name, on_device},
static const struct {
  const char *name;
  bool on_device;
} calls[] = {SIM_CALLS(CALL_ENTRY)};

#define RESULT(name) \
  { #name, ZE_RESULT_ERROR_##name }
static const struct {
  const char *name;
  uint32_t value;
} results[] = {
    RESULT(DEVICE_LOST),
    RESULT(OUT_OF_HOST_MEMORY),
    RESULT(OUT_OF_DEVICE_MEMORY),
    RESULT(DEVICE_REQUIRES_RESET),
    RESULT(DEVICE_IN_LOW_POWER_STATE),
    RESULT(INSUFFICIENT_PERMISSIONS),
    RESULT(NOT_AVAILABLE),
    RESULT(DEPENDENCY_UNAVAILABLE),
    RESULT(UNINITIALIZED),
    RESULT(UNSUPPORTED_VERSION),
    RESULT(UNSUPPORTED_FEATURE),
    RESULT(INVALID_ARGUMENT),
    RESULT(INVALID_NULL_HANDLE),
    RESULT(HANDLE_OBJECT_IN_USE),
    RESULT(INVALID_NULL_POINTER),
    RESULT(INVALID_SIZE),
    RESULT(UNSUPPORTED_SIZE),
    RESULT(INVALID_ENUMERATION),
    RESULT(UNSUPPORTED_ENUMERATION),
    RESULT(UNKNOWN),
    {"SURVIVABILITY_MODE_DETECTED", SIM_RESULT_ERROR_SURVIVABILITY_MODE_DETECTED},
};

const char *call_name(enum call call) {
  return calls[call].name;
}

bool call_is_on_device(enum call call) {
  return calls[call].on_device;
}

bool call_by_name(const char *name, enum call *call) {
  for (*call = 0; *call < CALL_COUNT; ++*call) {
    if (strcmp(calls[*call].name, name) == 0) return true;
  }
  return false;
}

bool result_by_name(const char *name, uint32_t *result) {
  for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
    if (strcmp(results[i].name, name) == 0) {
      *result = results[i].value;
      return true;
    }
  }
  return false;
}
