// The library's exports: the functions through which the loader fills its tables of calls.
// Compiled once for each library, with SIM_NPU as 0 or 1.
#include <string.h>

#include "driver/driver.h"
#include "entry_points.h"

const bool driver_is_npu = SIM_NPU;

// Defines an export. The C name differs from the symbol, because the headers declare some of
// these symbols, with table types that vary between versions.
#define TABLE(name, type)                                                                          \
  static void fill_##name(ze_api_version_t version, type *table);                                  \
  __attribute__((visibility("default")))                                                           \
  ze_result_t export_##name(ze_api_version_t version, type *table) __asm__(#name "ProcAddrTable"); \
  ze_result_t export_##name(ze_api_version_t version, type *table) {                               \
    if (!table) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;                                       \
    if (ZE_MAJOR_VERSION(version) != 1) return ZE_RESULT_ERROR_UNSUPPORTED_VERSION;                \
    fill_##name(version, table);                                                                   \
    return ZE_RESULT_SUCCESS;                                                                      \
  }                                                                                                \
  static void fill_##name(__attribute__((unused)) ze_api_version_t version,                        \
                          __attribute__((unused)) type *table)

// Older loaders refuse a driver that lacks any of their tables.
#define EMPTY_TABLE(name) \
  TABLE(name, void) {}

// Fills a slot that the oldest headers lack. Tables carry no size, so a slot that the loader's
// version does not have would land in its next table.
static void set_slot(void *table, ze_api_version_t version, int since_minor, int slot,
                     void (*call)(void)) {
  if ((int)ZE_MINOR_VERSION(version) < since_minor) return;
  memcpy((char *)table + slot * sizeof call, &call, sizeof call);
}
#define SET_SLOT(slot, since_minor, call) \
  set_slot(table, version, since_minor, slot, (void (*)(void))call)

TABLE(zeGetGlobal, ze_global_dditable_t) {
  table->pfnInit = sim_zeInit;
}

TABLE(zeGetDriver, ze_driver_dditable_t) {
  table->pfnGet = sim_zeDriverGet;
  table->pfnGetApiVersion = sim_zeDriverGetApiVersion;
  table->pfnGetProperties = sim_zeDriverGetProperties;
  table->pfnGetExtensionProperties = sim_zeDriverGetExtensionProperties;
}

TABLE(zeGetDevice, ze_device_dditable_t) {
  table->pfnGet = sim_zeDeviceGet;
  table->pfnGetProperties = sim_zeDeviceGetProperties;
  table->pfnGetSubDevices = sim_zeDeviceGetSubDevices;
  table->pfnGetCommandQueueGroupProperties = sim_zeDeviceGetCommandQueueGroupProperties;
  if (SIM_NPU) return;
  table->pfnPciGetPropertiesExt = sim_zeDevicePciGetPropertiesExt;
}

TABLE(zesGetGlobal, void) {
  SET_SLOT(0, 5, sim_zesInit);
}

TABLE(zesGetDriver, zes_driver_dditable_t) {
  SET_SLOT(2, 5, sim_zesDriverGet);
}

TABLE(zesGetDevice, zes_device_dditable_t) {
  SET_SLOT(29, 5, sim_zesDeviceGet);
  table->pfnGetProperties = sim_zesDeviceGetProperties;
  table->pfnEnumEngineGroups = sim_zesDeviceEnumEngineGroups;
  // The real NPU driver has only properties and engines.
  if (SIM_NPU) return;
  table->pfnPciGetProperties = sim_zesDevicePciGetProperties;
  table->pfnEnumMemoryModules = sim_zesDeviceEnumMemoryModules;
  table->pfnEnumPowerDomains = sim_zesDeviceEnumPowerDomains;
  table->pfnEnumFabricPorts = sim_zesDeviceEnumFabricPorts;
  table->pfnPciGetState = sim_zesDevicePciGetState;
  table->pfnPciGetStats = sim_zesDevicePciGetStats;
  table->pfnEnumFrequencyDomains = sim_zesDeviceEnumFrequencyDomains;
  table->pfnEnumTemperatureSensors = sim_zesDeviceEnumTemperatureSensors;
  table->pfnEnumFans = sim_zesDeviceEnumFans;
  table->pfnEnumRasErrorSets = sim_zesDeviceEnumRasErrorSets;
  table->pfnGetEccState = sim_zesDeviceGetEccState;
  table->pfnEnumFirmwares = sim_zesDeviceEnumFirmwares;
  table->pfnGetState = sim_zesDeviceGetState;
  table->pfnProcessesGetState = sim_zesDeviceProcessesGetState;
}

TABLE(zesGetDeviceExp, void) {
  if (SIM_NPU) return;
  SET_SLOT(0, 9, sim_zesDeviceGetSubDevicePropertiesExp);
}

TABLE(zesGetMemory, zes_memory_dditable_t) {
  if (SIM_NPU) return;
  table->pfnGetProperties = sim_zesMemoryGetProperties;
  table->pfnGetState = sim_zesMemoryGetState;
  table->pfnGetBandwidth = sim_zesMemoryGetBandwidth;
}

TABLE(zesGetPower, zes_power_dditable_t) {
  if (SIM_NPU) return;
  table->pfnGetProperties = sim_zesPowerGetProperties;
  table->pfnGetEnergyCounter = sim_zesPowerGetEnergyCounter;
  table->pfnGetLimits = sim_zesPowerGetLimits;
  table->pfnGetLimitsExt = sim_zesPowerGetLimitsExt;
}

TABLE(zesGetFabricPort, zes_fabric_port_dditable_t) {
  if (SIM_NPU) return;
  table->pfnGetProperties = sim_zesFabricPortGetProperties;
  table->pfnGetState = sim_zesFabricPortGetState;
  table->pfnGetThroughput = sim_zesFabricPortGetThroughput;
  SET_SLOT(6, 7, sim_zesFabricPortGetFabricErrorCounters);
}

TABLE(zesGetEngine, zes_engine_dditable_t) {
  table->pfnGetProperties = sim_zesEngineGetProperties;
  table->pfnGetActivity = sim_zesEngineGetActivity;
}

TABLE(zesGetFrequency, zes_frequency_dditable_t) {
  if (SIM_NPU) return;
  table->pfnGetProperties = sim_zesFrequencyGetProperties;
  table->pfnGetState = sim_zesFrequencyGetState;
  table->pfnGetRange = sim_zesFrequencyGetRange;
}

TABLE(zesGetTemperature, zes_temperature_dditable_t) {
  if (SIM_NPU) return;
  table->pfnGetProperties = sim_zesTemperatureGetProperties;
  table->pfnGetState = sim_zesTemperatureGetState;
}

TABLE(zesGetFan, zes_fan_dditable_t) {
  if (SIM_NPU) return;
  table->pfnGetProperties = sim_zesFanGetProperties;
  table->pfnGetState = sim_zesFanGetState;
}

TABLE(zesGetRas, zes_ras_dditable_t) {
  if (SIM_NPU) return;
  table->pfnGetProperties = sim_zesRasGetProperties;
  table->pfnGetState = sim_zesRasGetState;
}

TABLE(zesGetFirmware, zes_firmware_dditable_t) {
  if (SIM_NPU) return;
  table->pfnGetProperties = sim_zesFirmwareGetProperties;
}

EMPTY_TABLE(zeGetContext)
EMPTY_TABLE(zeGetCommandQueue)
EMPTY_TABLE(zeGetCommandList)
EMPTY_TABLE(zeGetEvent)
EMPTY_TABLE(zeGetEventPool)
EMPTY_TABLE(zeGetFence)
EMPTY_TABLE(zeGetImage)
EMPTY_TABLE(zeGetKernel)
EMPTY_TABLE(zeGetMem)
EMPTY_TABLE(zeGetModule)
EMPTY_TABLE(zeGetModuleBuildLog)
EMPTY_TABLE(zeGetPhysicalMem)
EMPTY_TABLE(zeGetSampler)
EMPTY_TABLE(zeGetVirtualMem)

EMPTY_TABLE(zesGetDiagnostics)
EMPTY_TABLE(zesGetLed)
EMPTY_TABLE(zesGetPerformanceFactor)
EMPTY_TABLE(zesGetPsu)
EMPTY_TABLE(zesGetScheduler)
EMPTY_TABLE(zesGetStandby)

EMPTY_TABLE(zetGetCommandList)
EMPTY_TABLE(zetGetContext)
EMPTY_TABLE(zetGetDebug)
EMPTY_TABLE(zetGetDevice)
EMPTY_TABLE(zetGetKernel)
EMPTY_TABLE(zetGetMetric)
EMPTY_TABLE(zetGetMetricGroup)
EMPTY_TABLE(zetGetMetricQuery)
EMPTY_TABLE(zetGetMetricQueryPool)
EMPTY_TABLE(zetGetMetricStreamer)
EMPTY_TABLE(zetGetModule)
EMPTY_TABLE(zetGetTracerExp)
