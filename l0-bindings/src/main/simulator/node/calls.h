// The driver's calls and results by name, as node files and traces spell them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// X(name, whether the call concerns one device)
#define SIM_CALLS(X)                              \
  X(zeInit, false)                                \
  X(zeDriverGet, false)                           \
  X(zeDriverGetApiVersion, false)                 \
  X(zeDriverGetProperties, false)                 \
  X(zeDriverGetExtensionProperties, false)        \
  X(zeDeviceGet, false)                           \
  X(zeDeviceGetProperties, true)                  \
  X(zeDeviceGetSubDevices, true)                  \
  X(zeDeviceGetCommandQueueGroupProperties, true) \
  X(zeDevicePciGetPropertiesExt, true)            \
  X(zesInit, false)                               \
  X(zesDriverGet, false)                          \
  X(zesDeviceGet, false)                          \
  X(zesDeviceGetProperties, true)                 \
  X(zesDeviceGetSubDevicePropertiesExp, true)     \
  X(zesDevicePciGetProperties, true)              \
  X(zesDeviceEnumMemoryModules, true)             \
  X(zesMemoryGetProperties, true)                 \
  X(zesMemoryGetState, true)                      \
  X(zesDeviceEnumPowerDomains, true)              \
  X(zesPowerGetProperties, true)                  \
  X(zesPowerGetEnergyCounter, true)               \
  X(zesDeviceEnumFabricPorts, true)               \
  X(zesFabricPortGetProperties, true)             \
  X(zesFabricPortGetState, true)                  \
  X(zesDevicePciGetState, true)                   \
  X(zesDevicePciGetStats, true)                   \
  X(zesMemoryGetBandwidth, true)                  \
  X(zesPowerGetLimits, true)                      \
  X(zesPowerGetLimitsExt, true)                   \
  X(zesFabricPortGetThroughput, true)             \
  X(zesFabricPortGetFabricErrorCounters, true)    \
  X(zesDeviceEnumEngineGroups, true)              \
  X(zesEngineGetProperties, true)                 \
  X(zesEngineGetActivity, true)                   \
  X(zesDeviceEnumFrequencyDomains, true)          \
  X(zesFrequencyGetProperties, true)              \
  X(zesFrequencyGetState, true)                   \
  X(zesFrequencyGetRange, true)                   \
  X(zesDeviceEnumTemperatureSensors, true)        \
  X(zesTemperatureGetProperties, true)            \
  X(zesTemperatureGetState, true)                 \
  X(zesDeviceEnumFans, true)                      \
  X(zesFanGetProperties, true)                    \
  X(zesFanGetState, true)                         \
  X(zesDeviceEnumRasErrorSets, true)              \
  X(zesRasGetProperties, true)                    \
  X(zesRasGetState, true)                         \
  X(zesDeviceGetEccState, true)                   \
  X(zesDeviceEnumFirmwares, true)                 \
  X(zesFirmwareGetProperties, true)               \
  X(zesDeviceGetState, true)                      \
  X(zesDeviceProcessesGetState, true)

#define SIM_CALL_CONSTANT(name, on_device) CALL_##name,
enum call { SIM_CALLS(SIM_CALL_CONSTANT) CALL_COUNT };

const char *call_name(enum call call);
bool call_is_on_device(enum call call);
bool call_by_name(const char *name, enum call *call);

// Looks up an error by its name without the ZE_RESULT_ERROR_ prefix.
bool result_by_name(const char *name, uint32_t *result);
