/* A small Sysman client: `probe STEP...` runs the steps in order and prints the driver's answers.
 *
 *   zes       zesInit, then list the devices
 *   ze        zeInit, then list the devices and cast them to Sysman handles
 *   dump      read every listed device
 *   sh=CMD    run a shell command, to change the tree in mid-run
 */
#include <level_zero/zes_api.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_DRIVERS = 4, MAX_HANDLES = 64, MAX_LIMITS = 8 };

static zes_device_handle_t devices[MAX_HANDLES];
static uint32_t device_count;

static void print_identity(zes_device_handle_t device) {
  zes_device_properties_t about = {.stype = ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES};
  ze_result_t rc = zesDeviceGetProperties(device, &about);
  printf(" device rc=%#x id=%#x model='%s' subdevices=%u serial='%s' driver='%s'\n", rc,
         about.core.deviceId, about.modelName, about.numSubdevices, about.serialNumber,
         about.driverVersion);
}

static void print_pci(zes_device_handle_t device) {
  zes_pci_properties_t pci = {.stype = ZES_STRUCTURE_TYPE_PCI_PROPERTIES};
  ze_result_t rc = zesDevicePciGetProperties(device, &pci);
  printf("  pci rc=%#x bus=%#x gen=%d width=%d\n", rc, pci.address.bus, pci.maxSpeed.gen,
         pci.maxSpeed.width);
  zes_pci_state_t link = {.stype = ZES_STRUCTURE_TYPE_PCI_STATE};
  rc = zesDevicePciGetState(device, &link);
  printf("  link rc=%#x gen=%d width=%d\n", rc, link.speed.gen, link.speed.width);
}

static void print_memory(zes_mem_handle_t module) {
  zes_mem_state_t state = {.stype = ZES_STRUCTURE_TYPE_MEM_STATE};
  zes_mem_bandwidth_t bandwidth = {0};
  ze_result_t rc = zesMemoryGetState(module, &state);
  printf("   memory rc=%#x size=%lu free=%lu health=%d bandwidth_rc=%#x\n", rc, state.size,
         state.free, state.health, zesMemoryGetBandwidth(module, &bandwidth));
}

static void print_limits(zes_pwr_handle_t domain) {
  zes_power_limit_ext_desc_t limits[MAX_LIMITS] = {0};
  uint32_t count = 0;
  ze_result_t rc = zesPowerGetLimitsExt(domain, &count, NULL);
  if (count > MAX_LIMITS) {
    count = MAX_LIMITS;
  }
  if (!rc && count) {
    rc = zesPowerGetLimitsExt(domain, &count, limits);
  }
  printf(" limits_rc=%#x", rc);
  for (uint32_t i = 0; !rc && i < count; i++) {
    printf(" level%d=%d", limits[i].level, limits[i].limit);
  }
}

static void print_power(zes_pwr_handle_t domain) {
  zes_power_limit_ext_desc_t limit = {.stype = ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC};
  zes_power_ext_properties_t more = {.stype = ZES_STRUCTURE_TYPE_POWER_EXT_PROPERTIES,
                                     .defaultLimit = &limit};
  zes_power_properties_t about = {.stype = ZES_STRUCTURE_TYPE_POWER_PROPERTIES, .pNext = &more};
  zes_power_energy_counter_t counter = {0};
  ze_result_t about_rc = zesPowerGetProperties(domain, &about);
  ze_result_t rc = zesPowerGetEnergyCounter(domain, &counter);
  printf("   energy rc=%#x domain=%d uJ=%lu ts=%lu props_rc=%#x", rc, more.domain, counter.energy,
         counter.timestamp, about_rc);
  print_limits(domain);
  putchar('\n');
}

static void print_frequency(zes_freq_handle_t domain) {
  zes_freq_state_t state = {.stype = ZES_STRUCTURE_TYPE_FREQ_STATE};
  ze_result_t rc = zesFrequencyGetState(domain, &state);
  printf("   freq rc=%#x actual=%g request=%g tdp=%g volt=%g throttle=%#x\n", rc, state.actual,
         state.request, state.tdp, state.currentVoltage, state.throttleReasons);
}

static void print_temperature(zes_temp_handle_t sensor) {
  zes_temp_properties_t about = {.stype = ZES_STRUCTURE_TYPE_TEMP_PROPERTIES};
  double celsius = 0;
  zesTemperatureGetProperties(sensor, &about);
  ze_result_t rc = zesTemperatureGetState(sensor, &celsius);
  printf("   temp rc=%#x type=%d C=%g\n", rc, about.type, celsius);
}

static void print_engine(zes_engine_handle_t engine) {
  zes_engine_properties_t about = {.stype = ZES_STRUCTURE_TYPE_ENGINE_PROPERTIES};
  zes_engine_stats_t before = {0}, after = {0};
  zesEngineGetProperties(engine, &about);
  zesEngineGetActivity(engine, &before);
  usleep(10000);
  ze_result_t rc = zesEngineGetActivity(engine, &after);
  uint64_t elapsed = after.timestamp - before.timestamp;
  double busy = rc ? 0 : (double)(after.activeTime - before.activeTime) / elapsed;
  printf("   engine rc=%#x type=%d busy=%.2f dts=%lu\n", rc, about.type, busy, elapsed);
}

static void print_fan(zes_fan_handle_t fan) {
  int32_t rpm = 0;
  ze_result_t rc = zesFanGetState(fan, ZES_FAN_SPEED_UNITS_RPM, &rpm);
  printf("   fan rc=%#x rpm=%d\n", rc, rpm);
}

static void print_ras(zes_ras_handle_t errors) {
  zes_ras_properties_t about = {.stype = ZES_STRUCTURE_TYPE_RAS_PROPERTIES};
  ze_result_t rc = zesRasGetProperties(errors, &about);
  printf("   ras rc=%#x type=%d\n", rc, about.type);
}

#define PRINT_EACH(device, type, enumerate, print)       \
  do {                                                   \
    type handles[MAX_HANDLES];                           \
    uint32_t count = 0;                                  \
    ze_result_t rc = enumerate(device, &count, NULL);    \
    if (count > MAX_HANDLES) {                           \
      count = MAX_HANDLES;                               \
    }                                                    \
    if (!rc && count) {                                  \
      rc = enumerate(device, &count, handles);           \
    }                                                    \
    printf("  %s rc=%#x n=%u\n", #enumerate, rc, count); \
    for (uint32_t i = 0; !rc && i < count; i++) {        \
      print(handles[i]);                                 \
    }                                                    \
  } while (0)

static void dump(zes_device_handle_t device) {
  print_identity(device);
  print_pci(device);
  PRINT_EACH(device, zes_mem_handle_t, zesDeviceEnumMemoryModules, print_memory);
  PRINT_EACH(device, zes_pwr_handle_t, zesDeviceEnumPowerDomains, print_power);
  PRINT_EACH(device, zes_freq_handle_t, zesDeviceEnumFrequencyDomains, print_frequency);
  PRINT_EACH(device, zes_temp_handle_t, zesDeviceEnumTemperatureSensors, print_temperature);
  PRINT_EACH(device, zes_engine_handle_t, zesDeviceEnumEngineGroups, print_engine);
  PRINT_EACH(device, zes_fan_handle_t, zesDeviceEnumFans, print_fan);
  PRINT_EACH(device, zes_ras_handle_t, zesDeviceEnumRasErrorSets, print_ras);
}

static void initialize(bool sysman) {
  ze_driver_handle_t drivers[MAX_DRIVERS];
  uint32_t driver_count = MAX_DRIVERS;
  ze_result_t rc = sysman ? zesInit(0) : zeInit(0);
  if (rc || (sysman ? zesDriverGet : zeDriverGet)(&driver_count, drivers)) {
    driver_count = 0;
  }
  device_count = 0;
  for (uint32_t i = 0; i < driver_count; i++) {
    uint32_t count = MAX_HANDLES / MAX_DRIVERS;
    if (!(sysman ? zesDeviceGet : zeDeviceGet)(drivers[i], &count, devices + device_count)) {
      device_count += count;
    }
  }
  printf("%s rc=%#x drivers=%u devices=%u\n", sysman ? "zesInit" : "zeInit", rc, driver_count,
         device_count);
}

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  for (int n = 1; n < argc; n++) {
    const char *step = argv[n];
    if (strcmp(step, "zes") == 0 || strcmp(step, "ze") == 0) {
      initialize(strcmp(step, "zes") == 0);
    } else if (strcmp(step, "dump") == 0) {
      for (uint32_t i = 0; i < device_count; i++) {
        dump(devices[i]);
      }
    } else if (strncmp(step, "sh=", 3) != 0 || system(step + 3) != 0) {
      fprintf(stderr, "probe: unknown or failed step: %s\n", step);
      return 2;
    }
  }
  return 0;
}
