// Command queue groups. Their order on a Max is Intel's; counts, flags and sizes are invented.
#include "driver/driver.h"
#include "entry_points.h"
#include "node/family.h"

#define COPY ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY
#define COMPUTE                                          \
  (ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE | COPY | \
   ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COOPERATIVE_KERNELS)

static const struct {
  uint32_t flags, queues;
  size_t fill_pattern_bytes;
} groups[] = {
    {COMPUTE, 1, SIZE_MAX},
    {COPY, 1, 1},  // the main copy engine
    {COPY, 7, 1},  // the link copy engines
};

static uint32_t group_count(const struct device *device) {
  if (device->npu) return 1;
  return family_is_max(device) ? 3 : 2;
}

ze_result_t sim_zeDeviceGetCommandQueueGroupProperties(
    ze_device_handle_t device, uint32_t *count, ze_command_queue_group_properties_t *properties) {
  struct target target;
  TRY(enter_core_device(CALL_zeDeviceGetCommandQueueGroupProperties, device, &target));
  if (!count) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  uint32_t available = group_count(&target.device);
  bool fill = properties && *count > 0;
  if (!fill || *count > available) *count = available;
  for (uint32_t i = 0; fill && i < *count; i++) {
    TRY(struct_check(&properties[i], ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES));
    properties[i].flags = groups[i].flags;
    properties[i].numQueues = groups[i].queues;
    properties[i].maxMemoryFillPatternSize = groups[i].fill_pattern_bytes;
  }
  return ZE_RESULT_SUCCESS;
}
