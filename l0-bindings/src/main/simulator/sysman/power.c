// Power domains and their energy counters. Domains overlap, as they do on real cards.
#include "sysman/power.h"

#include <math.h>

#include "driver/meter.h"
#include "entry_points.h"

struct domain {
  uint32_t kind;
  int tile;      // or WHOLE_CARD
  double share;  // of the energy that the card, or the tile's load, accounts for; invented
};

static const struct domain xe_domains[] = {
    {ZES_POWER_DOMAIN_CARD, WHOLE_CARD, 1},
    {ZES_POWER_DOMAIN_PACKAGE, WHOLE_CARD, 0.8},
    {SIM_POWER_DOMAIN_GPU, WHOLE_CARD, 0.6},
    {SIM_POWER_DOMAIN_MEMORY, WHOLE_CARD, 0.15},
};
static const struct domain i915_domain = {ZES_POWER_DOMAIN_PACKAGE, WHOLE_CARD, 1};
#define TILE_SHARE 0.84

// A handle's index counts through the card's own domains, and then through the tiles.
static int own_domains(const struct device *device) {
  return device->kernel_driver == KERNEL_XE ? (int)COUNT(xe_domains) : 1;
}

static bool exists(const struct device *device, int index) {
  if (!device_is_board(device)) return false;
  int tile = index - own_domains(device);
  return tile < 0 ? device->card_domain : tile < device->tiles;
}

static struct domain domain_of(const struct target *target) {
  int tile = target->index - own_domains(&target->device);
  if (tile >= 0) return (struct domain){ZES_POWER_DOMAIN_PACKAGE, tile, TILE_SHARE};
  return target->device.kernel_driver == KERNEL_XE ? xe_domains[target->index] : i915_domain;
}

ze_result_t power_enter(enum call call, zes_pwr_handle_t handle, struct target *target) {
  return enter_existing(call, handle, HANDLE_POWER, exists, target);
}

bool power_has_limits(const struct target *target) {
  return target->index == 0;
}

int32_t power_limit_milliwatts(const struct target *target) {
  double watts = target->device.limit_watts;
  return power_has_limits(target) && watts >= 0 ? (int32_t)lround(watts * 1000) : -1;
}

static double counted_joules(const struct device *device, struct domain domain,
                             const struct totals *totals) {
  double joules = device->energy_offset_joules - totals->offset_at_reset;
  if (domain.tile == WHOLE_CARD) {
    for (int part = 0; part < MAX_TILES; part++) joules += totals->joules[part];
  } else {
    joules = joules / device_parts(device) + totals->joules[domain.tile];
  }
  joules *= domain.share;
  return device->energy_wrap_joules > 0 ? fmod(joules, device->energy_wrap_joules) : joules;
}

static double reported_joules(const struct device *device, struct domain domain,
                              const struct totals *totals) {
  if (domain.kind == ZES_POWER_DOMAIN_CARD && device->card_counter == COUNTER_ZERO) return 0;
  bool pinned = domain.tile == WHOLE_CARD && device->energy_joules >= 0;
  double joules = pinned ? device->energy_joules : counted_joules(device, domain, totals);
  return joules + device->energy_shift_joules;
}

ze_result_t sim_zesDeviceEnumPowerDomains(zes_device_handle_t device, uint32_t *count,
                                          zes_pwr_handle_t *handles) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceEnumPowerDomains, device, &target));
  return handles_list_existing(&target, HANDLE_POWER, exists, count, handles);
}

ze_result_t sim_zesPowerGetProperties(zes_pwr_handle_t handle, zes_power_properties_t *properties) {
  struct target target;
  TRY(power_enter(CALL_zesPowerGetProperties, handle, &target));
  TRY(struct_check_extended(properties, ZES_STRUCTURE_TYPE_POWER_PROPERTIES,
                            ZES_STRUCTURE_TYPE_POWER_EXT_PROPERTIES,
                            sizeof(zes_power_ext_properties_t)));
  zes_power_ext_properties_t *extension = properties->pNext;
  zes_power_limit_ext_desc_t *limit = extension ? extension->defaultLimit : NULL;
  if (limit)
    TRY(struct_check_nested(limit, ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC, sizeof *limit));

  struct domain domain = domain_of(&target);
  int32_t milliwatts = power_limit_milliwatts(&target);
  bool limited = milliwatts >= 0;
  properties->onSubdevice = domain.tile != WHOLE_CARD;
  properties->subdeviceId = domain.tile == WHOLE_CARD ? 0 : domain.tile;
  properties->canControl = limited;
  properties->isEnergyThresholdSupported = false;
  properties->defaultLimit = milliwatts;
  properties->minLimit = -1;
  properties->maxLimit = milliwatts;
  if (extension) extension->domain = (zes_power_domain_t)domain.kind;
  if (limit) {
    *limit = (zes_power_limit_ext_desc_t){
        .stype = limit->stype,
        .limitUnit = ZES_LIMIT_UNIT_POWER,
        .enabled = limited,
        .limit = milliwatts,
    };
  }
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesPowerGetEnergyCounter(zes_pwr_handle_t handle,
                                         zes_power_energy_counter_t *counter) {
  struct target target;
  TRY(power_enter(CALL_zesPowerGetEnergyCounter, handle, &target));
  if (!counter) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;

  struct totals totals = meter_read(&target);
  counter->energy = meter_count(reported_joules(&target.device, domain_of(&target), &totals) * 1e6);
  counter->timestamp = meter_microseconds(totals.time + target.device.energy_clock_shift_seconds);
  return ZE_RESULT_SUCCESS;
}
