#include "node/keys.h"

#include <stdio.h>
#include <string.h>

#include "node/syntax.h"

#define MAX_BYTES 1e15
#define MAX_JOULES 1e12
#define MAX_WATTS 100000
#define MAX_SECONDS 1e9
#define MAX_EVENTS 1e15

enum type { TEXT, CHOICE, INTEGER, REAL, ADDRESS, PROCESSES };

struct key {
  const char *name;
  size_t offset;
  enum type type;
  double min, max;  // for TEXT, max is the length
  // For CHOICE, in the order of its enum. For a number, a word that means -1, or NOT_PINNED if min
  // is negative. For ADDRESS and PROCESSES, a word that means none.
  const char *words;
};

#define KEY(field, ...) \
  { #field, offsetof(struct device, field), __VA_ARGS__ }
#define TEXT_KEY(field) KEY(field, TEXT, 0, sizeof((struct device *)0)->field - 1, NULL)
#define CHOICE_KEY(field, words) KEY(field, CHOICE, 0, 0, words)

static const struct key keys[] = {
    TEXT_KEY(model),
    TEXT_KEY(serial),
    CHOICE_KEY(present, "no|yes"),
    CHOICE_KEY(integrated, "no|yes"),
    CHOICE_KEY(kernel_driver, "i915|xe"),
    CHOICE_KEY(uuid, "pci|chip"),
    KEY(device_id, INTEGER, 0, 0xffff, NULL),
    KEY(revision, INTEGER, 0, 0xff, NULL),
    KEY(tiles, INTEGER, 0, MAX_TILES, NULL),
    KEY(slices, INTEGER, 0, 1024, NULL),
    KEY(subslices_per_slice, INTEGER, 0, 1024, NULL),
    KEY(eus_per_subslice, INTEGER, 0, 1024, NULL),
    KEY(threads_per_eu, INTEGER, 0, 1024, NULL),
    KEY(clock_mhz, INTEGER, 0, 100000, NULL),
    KEY(pcie_gen, INTEGER, 1, 5, "unknown"),
    KEY(pcie_width, INTEGER, 1, 32, "unknown"),
    KEY(upstream_gen, INTEGER, 1, 5, NULL),
    KEY(upstream_width, INTEGER, 1, 32, NULL),
    KEY(numa_node, INTEGER, 0, 1023, "-1"),
    KEY(root_port, ADDRESS, 0, 0, "auto"),
    KEY(physical_function, ADDRESS, 0, 0, "none"),
    CHOICE_KEY(memory_type, "none|hbm|gddr6|system"),
    KEY(memory_bytes, INTEGER, 0, MAX_BYTES, NULL),
    KEY(memory_used_bytes, INTEGER, 0, MAX_BYTES, "auto"),
    KEY(load, REAL, 0, 1, "wave"),
    KEY(idle_watts, REAL, 0, MAX_WATTS, NULL),
    KEY(max_watts, REAL, 0, MAX_WATTS, NULL),
    KEY(limit_watts, REAL, 0, MAX_WATTS, "unknown"),
    KEY(energy_offset_joules, REAL, 0, MAX_JOULES, NULL),
    KEY(energy_wrap_joules, REAL, 1, MAX_JOULES, "never"),
    KEY(energy_joules, REAL, 0, MAX_JOULES, "auto"),
    KEY(energy_shift_joules, REAL, -MAX_JOULES, MAX_JOULES, NULL),
    KEY(energy_clock_shift_seconds, REAL, -MAX_SECONDS, MAX_SECONDS, NULL),
    KEY(energy_resets, INTEGER, 0, MAX_EVENTS, NULL),
    CHOICE_KEY(card_counter, "counts|zero"),
    CHOICE_KEY(card_domain, "no|yes"),
    KEY(temperature_celsius, REAL, -273, 100000, "auto"),
    CHOICE_KEY(temperature_sensors, "no|yes"),
    KEY(frequency_mhz, REAL, -1, 100000, "auto"),
    KEY(throttle, INTEGER, 0, UINT32_MAX, NULL),
    CHOICE_KEY(engines, "all|singles|none"),
    CHOICE_KEY(memory_health, "unknown|ok|degraded|critical|replace|auto"),
    CHOICE_KEY(memory_bandwidth, "counts|zero"),
    KEY(memory_traffic_shift_bytes, INTEGER, -MAX_BYTES, MAX_BYTES, NULL),
    KEY(pcie_bandwidth, REAL, -1, MAX_BYTES, "auto"),
    KEY(ras_correctable, INTEGER, 0, MAX_EVENTS, NULL),
    KEY(ras_uncorrectable, INTEGER, 0, MAX_EVENTS, NULL),
    CHOICE_KEY(ecc, "unavailable|enabled|disabled"),
    TEXT_KEY(firmware_version),
    CHOICE_KEY(reset_required, "no|yes"),
    CHOICE_KEY(survivability, "no|yes"),
    CHOICE_KEY(unbound, "no|yes"),
    CHOICE_KEY(engine_clock, "always|awake"),
    KEY(processes, PROCESSES, 0, 0, "none"),
    KEY(ports_per_tile, INTEGER, 0, MAX_PORTS, NULL),
};

struct device device_with_defaults(const struct address *address) {
  struct device device = {
      .model = "Simulated GPU",
      .serial = "unknown",
      .present = true,
      .device_id = 0x56a0,
      .slices = 1,
      .subslices_per_slice = 32,
      .eus_per_subslice = 16,
      .threads_per_eu = 8,
      .clock_mhz = 2000,
      .pcie_gen = -1,
      .pcie_width = -1,
      .upstream_gen = 4,
      .upstream_width = 16,
      .numa_node = -1,
      .memory_type = MEMORY_GDDR6,
      .memory_bytes = INT64_C(16) << 30,
      .memory_used_bytes = MEMORY_FOLLOWS_LOAD,
      .load = LOAD_WAVE,
      .idle_watts = 40,
      .max_watts = 200,
      .limit_watts = -1,
      .energy_wrap_joules = -1,
      .energy_joules = -1,
      .card_domain = true,
      .temperature_celsius = NOT_PINNED,
      .temperature_sensors = true,
      .frequency_mhz = NOT_PINNED,
      .pcie_bandwidth = NOT_PINNED,
      .memory_health = HEALTH_AUTO,
      .firmware_version = "SIM_1.0",
  };
  if (address) {
    device.address = *address;
    address_format(*address, device.id);
  } else {
    device.npu = true;
    device.integrated = true;
    device.device_id = 0x7d1d;
    device.memory_type = MEMORY_NONE;
    strcpy(device.id, NPU_ID);
    strcpy(device.model, "Simulated NPU");
  }
  return device;
}

static bool parse_number(const struct key *key, const char *value, double *number) {
  if (key->words && strcmp(value, key->words) == 0) {
    *number = key->min < 0 ? NOT_PINNED : -1;
    return true;
  }
  // Level Zero's own spelling of "unknown".
  if (key->words && strcmp(key->words, "unknown") == 0 && strcmp(value, "-1") == 0) {
    *number = -1;
    return true;
  }
  bool negative = key->min < 0 && *value == '-';
  if (negative) value++;
  if (key->type == INTEGER) {
    int64_t integer;
    if (!syntax_integer(value, &integer)) return false;
    *number = (double)integer;
  } else if (!syntax_real(value, number)) {
    return false;
  }
  if (negative) *number = -*number;
  return *number >= key->min && *number <= key->max;
}

static bool set(const struct key *key, void *field, const char *value, char *cause, size_t size) {
  if (key->type == TEXT) {
    if (strlen(value) > key->max) {
      snprintf(cause, size, "%s is longer than %.0f bytes", key->name, key->max);
      return false;
    }
    strcpy(field, value);
    return true;
  }
  if (key->type == CHOICE) {
    int choice = syntax_choice(value, key->words);
    if (choice < 0) {
      snprintf(cause, size, "%s must be %s, not '%.60s'", key->name, key->words, value);
      return false;
    }
    *(int64_t *)field = choice;
    return true;
  }
  if (key->type == ADDRESS) {
    struct optional_address *optional = field;
    optional->given = strcmp(value, key->words) != 0;
    if (!optional->given || syntax_address(value, &optional->address)) return true;
    snprintf(cause, size, "%s must be a PCI address such as 0000:18:00.0 or %s, not '%.60s'",
             key->name, key->words, value);
    return false;
  }
  if (key->type == PROCESSES) {
    struct processes *processes = field;
    processes->given = true;
    processes->count = 0;
    if (strcmp(value, key->words) == 0 || syntax_processes(value, processes)) return true;
    snprintf(cause, size,
             "%s must be %s or up to %d of PID:BYTES[:PERCENT] between commas, not '%.60s'",
             key->name, key->words, MAX_PROCESSES, value);
    return false;
  }
  double number;
  if (!parse_number(key, value, &number)) {
    snprintf(cause, size, "%s must be %s from %.0f to %.0f%s%s, not '%.60s'", key->name,
             key->type == INTEGER ? "an integer" : "a number", key->min, key->max,
             key->words ? " or " : "", key->words ? key->words : "", value);
    return false;
  }
  if (key->type == INTEGER) {
    *(int64_t *)field = (int64_t)number;
  } else {
    *(double *)field = number;
  }
  return true;
}

bool device_set(struct device *device, const char *key, const char *value, char *cause,
                size_t size) {
  for (size_t i = 0; i < COUNT(keys); i++) {
    if (strcmp(keys[i].name, key) == 0) {
      return set(&keys[i], (char *)device + keys[i].offset, value, cause, size);
    }
  }
  snprintf(cause, size, "unknown device key '%.60s'", key);
  return false;
}

const char *device_conflict(const struct device *device) {
  if (!device->integrated && device->idle_watts > device->max_watts) {
    return "idle_watts is above max_watts";
  }
  if (device->memory_type != MEMORY_NONE && device->memory_used_bytes > device->memory_bytes) {
    return "memory_used_bytes is above memory_bytes";
  }
  return NULL;
}
