// Power limits. All but the sustained limit's value is invented.
#include "entry_points.h"
#include "node/family.h"
#include "sysman/power.h"

#define SUSTAINED_MILLISECONDS 1000
#define BURST_RATIO 1.2
#define PEAK_MILLIAMPERES 60000

ze_result_t sim_zesPowerGetLimits(zes_pwr_handle_t handle, zes_power_sustained_limit_t *sustained,
                                  zes_power_burst_limit_t *burst, zes_power_peak_limit_t *peak) {
  struct target target;
  TRY(power_enter(CALL_zesPowerGetLimits, handle, &target));
  if (!power_has_limits(&target)) return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  if (sustained) {
    *sustained = (zes_power_sustained_limit_t){true, power_limit_milliwatts(&target),
                                               SUSTAINED_MILLISECONDS};
  }
  if (burst) *burst = (zes_power_burst_limit_t){false, -1};
  if (peak) *peak = (zes_power_peak_limit_t){-1, -1};
  return ZE_RESULT_SUCCESS;
}

static zes_power_limit_ext_desc_t describe(zes_power_level_t level, zes_limit_unit_t unit,
                                           int32_t limit) {
  return (zes_power_limit_ext_desc_t){
      .stype = ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC,
      .level = level,
      .source = ZES_POWER_SOURCE_ANY,
      .limitUnit = unit,
      .enabledStateLocked = true,
      .enabled = true,
      .interval = level == ZES_POWER_LEVEL_SUSTAINED ? SUSTAINED_MILLISECONDS : 0,
      .limit = limit,
  };
}

ze_result_t sim_zesPowerGetLimitsExt(zes_pwr_handle_t handle, uint32_t *count,
                                     zes_power_limit_ext_desc_t *limits) {
  struct target target;
  TRY(power_enter(CALL_zesPowerGetLimitsExt, handle, &target));
  if (!count) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  if (!power_has_limits(&target)) return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;

  int32_t sustained = power_limit_milliwatts(&target);
  int32_t burst = sustained > 0 ? (int32_t)lround(sustained * BURST_RATIO) : sustained;
  // A real Max's peak limit is a current too.
  const zes_power_limit_ext_desc_t all[] = {
      describe(ZES_POWER_LEVEL_SUSTAINED, ZES_LIMIT_UNIT_POWER, sustained),
      family_is_max(&target.device)
          ? describe(ZES_POWER_LEVEL_PEAK, ZES_LIMIT_UNIT_CURRENT, PEAK_MILLIAMPERES)
          : describe(ZES_POWER_LEVEL_BURST, ZES_LIMIT_UNIT_POWER, burst),
  };
  bool fill = limits && *count > 0;
  if (!fill || *count > COUNT(all)) *count = COUNT(all);
  for (uint32_t i = 0; fill && i < *count; i++) {
    TRY(struct_check(&limits[i], ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC));
    limits[i] = all[i];
  }
  return ZE_RESULT_SUCCESS;
}
