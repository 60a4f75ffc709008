// Engines and their aggregates. A handle's index is tile * ROWS + its row in the table.
#include "driver/driver.h"
#include "driver/meter.h"
#include "entry_points.h"
#include "node/family.h"

struct engine {
  zes_engine_group_t type;
  zes_engine_group_t aggregate;  // the one that covers it; its own type if it is one
  double share;                  // of the tile's load, for a single engine
};

#define AGGREGATE(kind) \
  { ZES_ENGINE_GROUP_##kind, ZES_ENGINE_GROUP_##kind, 0 }
#define SINGLE(kind, aggregate, share) \
  { ZES_ENGINE_GROUP_##kind##_SINGLE, ZES_ENGINE_GROUP_##aggregate##_ALL, share }

// The list and the shares are invented.
static const struct engine engines[] = {
    AGGREGATE(ALL),
    AGGREGATE(COMPUTE_ALL),
    AGGREGATE(COPY_ALL),
    AGGREGATE(RENDER_ALL),
    AGGREGATE(MEDIA_ALL),
    SINGLE(COMPUTE, COMPUTE, 1),
    SINGLE(COPY, COPY, 0.2),
    SINGLE(RENDER, RENDER, 0.1),
    SINGLE(MEDIA_DECODE, MEDIA, 0),
    SINGLE(MEDIA_DECODE, MEDIA, 0),
    SINGLE(MEDIA_ENCODE, MEDIA, 0),
    SINGLE(MEDIA_ENCODE, MEDIA, 0),
    SINGLE(MEDIA_ENHANCEMENT, MEDIA, 0),
    SINGLE(MEDIA_ENHANCEMENT, MEDIA, 0),
};
#define ROWS ((int)COUNT(engines))

static bool is_single(const struct engine *engine) {
  return engine->type != engine->aggregate;
}

static bool has(const struct device *device, const struct engine *engine) {
  if (device->engines == ENGINES_NONE || device_is_virtual(device)) return false;
  if (device->npu) return engine->type == ZES_ENGINE_GROUP_COMPUTE_ALL;
  if (device->engines == ENGINES_SINGLES) return is_single(engine);
  bool graphics = engine->aggregate == ZES_ENGINE_GROUP_RENDER_ALL ||
                  engine->aggregate == ZES_ENGINE_GROUP_MEDIA_ALL;
  return !graphics || !family_is_max(device);
}

static bool exists(const struct device *device, int index) {
  return index / ROWS < device_parts(device) && has(device, &engines[index % ROWS]);
}

// An aggregate is the mean of its engines.
static double share_of_load(const struct device *device, const struct engine *engine) {
  if (device->npu) return 1;
  if (device->engines == ENGINES_SINGLES)
    return engine->type == ZES_ENGINE_GROUP_COMPUTE_SINGLE ? 1 : 0;
  if (is_single(engine)) return engine->share;
  double sum = 0;
  int members = 0;
  for (const struct engine *member = engines; member < engines + ROWS; member++) {
    bool covered = engine->type == ZES_ENGINE_GROUP_ALL || engine->type == member->aggregate;
    if (!covered || !is_single(member) || !has(device, member)) continue;
    sum += member->share;
    members++;
  }
  return sum / members;
}

ze_result_t sim_zesDeviceEnumEngineGroups(zes_device_handle_t device, uint32_t *count,
                                          zes_engine_handle_t *handles) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceEnumEngineGroups, device, &target));
  return handles_list_existing(&target, HANDLE_ENGINE, exists, count, handles);
}

ze_result_t sim_zesEngineGetProperties(zes_engine_handle_t handle,
                                       zes_engine_properties_t *properties) {
  struct target target;
  TRY(enter_existing(CALL_zesEngineGetProperties, handle, HANDLE_ENGINE, exists, &target));
  TRY(struct_check(properties, ZES_STRUCTURE_TYPE_ENGINE_PROPERTIES));
  properties->onSubdevice = target.device.tiles > 0;
  properties->subdeviceId = target.index / ROWS;
  properties->type = engines[target.index % ROWS].type;
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesEngineGetActivity(zes_engine_handle_t handle, zes_engine_stats_t *stats) {
  struct target target;
  TRY(enter_existing(CALL_zesEngineGetActivity, handle, HANDLE_ENGINE, exists, &target));
  if (!stats) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  struct totals totals = meter_read(&target);
  double share = share_of_load(&target.device, &engines[target.index % ROWS]);
  stats->activeTime = meter_microseconds(totals.busy_seconds[target.index / ROWS] * share);
  stats->timestamp = meter_microseconds(
      target.device.engine_clock ? totals.busy_seconds[target.index / ROWS] : totals.time);
  return ZE_RESULT_SUCCESS;
}
