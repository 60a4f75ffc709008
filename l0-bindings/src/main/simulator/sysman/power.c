// Power domains and their energy counters. Domains overlap, as they do on real cards.
#include <math.h>

#include "driver/driver.h"
#include "driver/energy.h"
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
#define MAX_DOMAINS (COUNT(xe_domains) + MAX_TILES)

static int list_domains(const struct device *device, struct domain domains[MAX_DOMAINS]) {
  int count = 0;
  if (device->integrated || device_is_virtual(device)) return 0;
  if (device->kernel_driver == KERNEL_XE) {
    for (size_t i = 0; i < COUNT(xe_domains); i++) domains[count++] = xe_domains[i];
  } else {
    domains[count++] = i915_domain;
  }
  for (int tile = 0; tile < device->tiles; tile++) {
    domains[count++] = (struct domain){ZES_POWER_DOMAIN_PACKAGE, tile, TILE_SHARE};
  }
  return count;
}

static ze_result_t enter_domain(enum call call, zes_pwr_handle_t handle, struct target *target,
                                struct domain *domain) {
  TRY(enter_component(call, handle, HANDLE_POWER, target));
  struct domain domains[MAX_DOMAINS];
  if (target->index >= list_domains(&target->device, domains)) return ZE_RESULT_ERROR_NOT_AVAILABLE;
  *domain = domains[target->index];
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesDeviceEnumPowerDomains(zes_device_handle_t device, uint32_t *count,
                                          zes_pwr_handle_t *handles) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceEnumPowerDomains, device, &target));
  struct domain domains[MAX_DOMAINS];
  return handles_list_kind(&target, HANDLE_POWER, list_domains(&target.device, domains), count,
                           handles);
}

ze_result_t sim_zesPowerGetProperties(zes_pwr_handle_t handle, zes_power_properties_t *properties) {
  struct target target;
  struct domain domain;
  TRY(enter_domain(CALL_zesPowerGetProperties, handle, &target, &domain));
  TRY(struct_check_extended(properties, ZES_STRUCTURE_TYPE_POWER_PROPERTIES,
                            ZES_STRUCTURE_TYPE_POWER_EXT_PROPERTIES,
                            sizeof(zes_power_ext_properties_t)));
  zes_power_ext_properties_t *extension = properties->pNext;
  zes_power_limit_ext_desc_t *limit = extension ? extension->defaultLimit : NULL;
  if (limit)
    TRY(struct_check_nested(limit, ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC, sizeof *limit));

  // Only the first domain, which covers the whole card, has a limit.
  bool limited = target.index == 0 && target.device.limit_watts >= 0;
  int32_t milliwatts = limited ? (int32_t)lround(target.device.limit_watts * 1000) : -1;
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
  struct domain domain;
  TRY(enter_domain(CALL_zesPowerGetEnergyCounter, handle, &target, &domain));
  if (!counter) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;

  const struct device *device = &target.device;
  struct energy energy = energy_read(&target);
  double joules = device->energy_offset_joules;
  if (domain.tile == WHOLE_CARD) {
    for (int part = 0; part < MAX_TILES; part++) joules += energy.joules[part];
  } else {
    joules = joules / device_parts(device) + energy.joules[domain.tile];
  }
  joules *= domain.share;
  if (device->energy_wrap_joules > 0) joules = fmod(joules, device->energy_wrap_joules);
  counter->energy = (uint64_t)(joules * 1e6);
  counter->timestamp = (uint64_t)(energy.time * 1e6);
  return ZE_RESULT_SUCCESS;
}
