// Reads all that zesd does, except firmware versions, each second, and discards the answers.
#include <level_zero/zes_api.h>
#include <stdio.h>
#include <time.h>

enum { MOST = 64, MOST_PROCESSES = 1024 };

#define LIST(type)  \
  struct {          \
    uint32_t count; \
    type at[MOST];  \
  }
#define FILL(list, function, parent) \
  ((list).count = MOST, function(parent, &(list).count, (list).at) ? (list).count = 0 : 0)
#define EACH(list) for (uint32_t i = 0; i < (list).count; i++)
#define TYPED(type, name)              \
  &(type) {                            \
    .stype = ZES_STRUCTURE_TYPE_##name \
  }

struct card {
  zes_device_handle_t device;
  LIST(zes_pwr_handle_t) power;
  LIST(zes_mem_handle_t) memory;
  LIST(zes_engine_handle_t) engines;
  LIST(zes_freq_handle_t) clocks;
  LIST(zes_temp_handle_t) sensors;
  LIST(zes_fan_handle_t) fans;
  LIST(zes_fabric_port_handle_t) ports;
  LIST(zes_ras_handle_t) errors;
};

static void enumerate(struct card *card, zes_device_handle_t device) {
  card->device = device;
  FILL(card->power, zesDeviceEnumPowerDomains, device);
  FILL(card->memory, zesDeviceEnumMemoryModules, device);
  FILL(card->engines, zesDeviceEnumEngineGroups, device);
  FILL(card->clocks, zesDeviceEnumFrequencyDomains, device);
  FILL(card->sensors, zesDeviceEnumTemperatureSensors, device);
  FILL(card->fans, zesDeviceEnumFans, device);
  FILL(card->ports, zesDeviceEnumFabricPorts, device);
  FILL(card->errors, zesDeviceEnumRasErrorSets, device);
}

static void read_fast_domains(const struct card *card) {
  EACH(card->power) zesPowerGetEnergyCounter(card->power.at[i], &(zes_power_energy_counter_t){0});
  EACH(card->memory) zesMemoryGetState(card->memory.at[i], TYPED(zes_mem_state_t, MEM_STATE));
  EACH(card->engines) zesEngineGetActivity(card->engines.at[i], &(zes_engine_stats_t){0});
  EACH(card->clocks) {
    zesFrequencyGetState(card->clocks.at[i], TYPED(zes_freq_state_t, FREQ_STATE));
    zesFrequencyGetRange(card->clocks.at[i], &(zes_freq_range_t){0});
  }
  EACH(card->sensors) zesTemperatureGetState(card->sensors.at[i], &(double){0});
  EACH(card->fans) zesFanGetState(card->fans.at[i], ZES_FAN_SPEED_UNITS_RPM, &(int32_t){0});
  zesDevicePciGetState(card->device, TYPED(zes_pci_state_t, PCI_STATE));
  zesDevicePciGetStats(card->device, &(zes_pci_stats_t){0});
  EACH(card->ports) {
    zesFabricPortGetState(card->ports.at[i], TYPED(zes_fabric_port_state_t, FABRIC_PORT_STATE));
  }
}

static void read_processes(const struct card *card) {
  static zes_process_state_t processes[MOST_PROCESSES];
  uint32_t count = 0;
  if (!zesDeviceProcessesGetState(card->device, &count, NULL) && count > 0 &&
      count <= MOST_PROCESSES) {
    for (uint32_t i = 0; i < count; i++) processes[i].stype = ZES_STRUCTURE_TYPE_PROCESS_STATE;
    zesDeviceProcessesGetState(card->device, &count, processes);
  }
}

static void read_limits(zes_pwr_handle_t domain) {
  zes_power_limit_ext_desc_t limits[MOST] = {0};
  uint32_t count = 0;
  ze_result_t result = zesPowerGetLimitsExt(domain, &count, NULL);
  if (!result && count > 0 && count <= MOST) {
    for (uint32_t i = 0; i < count; i++) limits[i].stype = ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC;
    result = zesPowerGetLimitsExt(domain, &count, limits);
  }
  if (result == ZE_RESULT_ERROR_UNSUPPORTED_FEATURE) {
    zesPowerGetLimits(domain, &(zes_power_sustained_limit_t){0}, NULL, NULL);
  }
}

static void read_slow_domains(const struct card *card) {
  read_processes(card);
  EACH(card->memory) zesMemoryGetBandwidth(card->memory.at[i], &(zes_mem_bandwidth_t){0});
  EACH(card->power) read_limits(card->power.at[i]);
  zes_device_state_t state = {.stype = ZES_STRUCTURE_TYPE_DEVICE_STATE,
                              .pNext = TYPED(zes_device_ext_state_t, DEVICE_EXT_STATE)};
  zesDeviceGetState(card->device, &state);
  EACH(card->ports) {
    zesFabricPortGetThroughput(card->ports.at[i], &(zes_fabric_port_throughput_t){0});
    zesFabricPortGetFabricErrorCounters(
        card->ports.at[i], TYPED(zes_fabric_port_error_counters_t, FABRIC_PORT_ERROR_COUNTERS));
  }
  EACH(card->errors) zesRasGetState(card->errors.at[i], 0, TYPED(zes_ras_state_t, RAS_STATE));
  zesDeviceGetEccState(card->device, TYPED(zes_device_ecc_properties_t, DEVICE_ECC_PROPERTIES));
}

int main(void) {
  static struct card cards[MOST];
  LIST(zes_device_handle_t) devices;
  zes_driver_handle_t driver;
  if (zesInit(0) || zesDriverGet(&(uint32_t){1}, &driver)) {
    fputs("Sysman did not start\n", stderr);
    return 1;
  }
  FILL(devices, zesDeviceGet, driver);
  EACH(devices) enumerate(&cards[i], devices.at[i]);
  uint32_t ports = 0;
  EACH(devices) ports += cards[i].ports.count;
  fprintf(stderr, "%u devices, %u ports\n", devices.count, ports);

  struct timespec next;
  clock_gettime(CLOCK_MONOTONIC, &next);
  for (;;) {
    EACH(devices) {
      read_fast_domains(&cards[i]);
      read_slow_domains(&cards[i]);
    }
    next.tv_sec++;
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &next, NULL);
  }
}
