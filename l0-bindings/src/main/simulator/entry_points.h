// The calls that tables.c offers to the loader. The prefix keeps them apart from the loader's own.
#pragma once

#include "level_zero.h"

// Declares sim_NAME with the signature that the headers give NAME.
#define ENTRY_POINT(name) __typeof__(name) sim_##name

// driver/core.c
ENTRY_POINT(zeInit);
ENTRY_POINT(zeDriverGet);
ENTRY_POINT(zeDriverGetApiVersion);
ENTRY_POINT(zeDriverGetProperties);
ENTRY_POINT(zeDriverGetExtensionProperties);
ENTRY_POINT(zeDeviceGet);
ENTRY_POINT(zeDeviceGetProperties);
ENTRY_POINT(zeDeviceGetSubDevices);
ENTRY_POINT(zeDevicePciGetPropertiesExt);

// driver/queues.c
ENTRY_POINT(zeDeviceGetCommandQueueGroupProperties);

// sysman/device.c
ze_result_t sim_zesInit(uint32_t flags);
ze_result_t sim_zesDriverGet(uint32_t *count, zes_driver_handle_t *drivers);
ze_result_t sim_zesDeviceGet(zes_driver_handle_t driver, uint32_t *count,
                             zes_device_handle_t *devices);
ENTRY_POINT(zesDeviceGetProperties);
ze_result_t sim_zesDeviceGetSubDevicePropertiesExp(zes_device_handle_t device, uint32_t *count,
                                                   sim_subdevice_exp_properties_t *tiles);

// sysman/pci.c
ENTRY_POINT(zesDevicePciGetProperties);
ENTRY_POINT(zesDevicePciGetState);
ENTRY_POINT(zesDevicePciGetStats);

// sysman/memory.c
ENTRY_POINT(zesDeviceEnumMemoryModules);
ENTRY_POINT(zesMemoryGetProperties);
ENTRY_POINT(zesMemoryGetState);
ENTRY_POINT(zesMemoryGetBandwidth);

// sysman/power.c
ENTRY_POINT(zesDeviceEnumPowerDomains);
ENTRY_POINT(zesPowerGetProperties);
ENTRY_POINT(zesPowerGetEnergyCounter);

// sysman/fabric.c
ENTRY_POINT(zesDeviceEnumFabricPorts);
ENTRY_POINT(zesFabricPortGetProperties);
ENTRY_POINT(zesFabricPortGetState);
ENTRY_POINT(zesFabricPortGetThroughput);
ze_result_t sim_zesFabricPortGetFabricErrorCounters(zes_fabric_port_handle_t port,
                                                    sim_fabric_port_error_counters_t *counters);

// sysman/limits.c
ENTRY_POINT(zesPowerGetLimits);
ENTRY_POINT(zesPowerGetLimitsExt);

// sysman/engine.c
ENTRY_POINT(zesDeviceEnumEngineGroups);
ENTRY_POINT(zesEngineGetProperties);
ENTRY_POINT(zesEngineGetActivity);

// sysman/frequency.c
ENTRY_POINT(zesDeviceEnumFrequencyDomains);
ENTRY_POINT(zesFrequencyGetProperties);
ENTRY_POINT(zesFrequencyGetState);
ENTRY_POINT(zesFrequencyGetRange);

// sysman/temperature.c
ENTRY_POINT(zesDeviceEnumTemperatureSensors);
ENTRY_POINT(zesTemperatureGetProperties);
ENTRY_POINT(zesTemperatureGetState);

// sysman/fan.c
ENTRY_POINT(zesDeviceEnumFans);
ENTRY_POINT(zesFanGetProperties);
ENTRY_POINT(zesFanGetState);

// sysman/ras.c
ENTRY_POINT(zesDeviceEnumRasErrorSets);
ENTRY_POINT(zesRasGetProperties);
ENTRY_POINT(zesRasGetState);

// sysman/ecc.c
ENTRY_POINT(zesDeviceGetEccState);

// sysman/firmware.c
ENTRY_POINT(zesDeviceEnumFirmwares);
ENTRY_POINT(zesFirmwareGetProperties);

// sysman/state.c
ENTRY_POINT(zesDeviceGetState);

// sysman/processes.c
ENTRY_POINT(zesDeviceProcessesGetState);
