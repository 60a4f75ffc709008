// The real headers, plus what those of loader 1.8 (spec 1.4) lack. The additions have names of
// their own, so the same code compiles against every later version.
#pragma once

#include <level_zero/ze_ddi.h>
#include <level_zero/zes_ddi.h>

enum {
  SIM_RESULT_ERROR_SURVIVABILITY_MODE_DETECTED = 0x78000020,
  SIM_STRUCTURE_TYPE_DEVICE_EXT_PROPERTIES = 0x2d,
  SIM_STRUCTURE_TYPE_SUBDEVICE_EXP_PROPERTIES = 0x20004,
  SIM_STRUCTURE_TYPE_FABRIC_PORT_ERROR_COUNTERS = 0x2a,
  SIM_STRUCTURE_TYPE_DEVICE_EXT_STATE = 0x20018,
  SIM_DEVICE_STATE_EXT_FLAG_NORMAL = 1,
  SIM_DEVICE_STATE_EXT_FLAG_WEDGED = 2,
  SIM_DEVICE_STATE_EXT_FLAG_NO_DRIVER = 32,  // Intel's own
  SIM_POWER_DOMAIN_MEMORY = 4,
  SIM_POWER_DOMAIN_GPU = 5,
};

// zes_device_ext_properties_t
typedef struct {
  uint32_t stype;
  void *pNext;
  uint8_t uuid[ZE_MAX_DEVICE_UUID_SIZE];
  uint32_t type;
  uint32_t flags;
} sim_device_ext_properties_t;

// zes_subdevice_exp_properties_t
typedef struct {
  uint32_t stype;
  void *pNext;
  uint32_t subdeviceId;
  uint8_t uuid[ZE_MAX_DEVICE_UUID_SIZE];
} sim_subdevice_exp_properties_t;

// zes_device_ext_state_t
typedef struct {
  uint32_t stype;
  const void *pNext;
  uint32_t flags;
} sim_device_ext_state_t;

// zes_fabric_port_error_counters_t
typedef struct {
  uint32_t stype;
  void *pNext;
  uint64_t linkFailureCount;
  uint64_t fwCommErrorCount;
  uint64_t fwErrorCount;
  uint64_t linkDegradeCount;
} sim_fabric_port_error_counters_t;
