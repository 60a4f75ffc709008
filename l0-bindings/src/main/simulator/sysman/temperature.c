// Temperature sensors. A handle's index is tile * ROWS + its row in the table.
#include "driver/driver.h"
#include "driver/model.h"
#include "entry_points.h"

static const struct {
  zes_temp_sensors_t type;
  double cooler_by;  // than the GPU; invented
} sensors[] = {
    {ZES_TEMP_SENSORS_GLOBAL, 0},
    {ZES_TEMP_SENSORS_GPU, 0},
    {ZES_TEMP_SENSORS_MEMORY, 5},
};
#define ROWS ((int)COUNT(sensors))

static bool exists(const struct device *device, int index) {
  return device_is_board(device) && device->temperature_sensors &&
         index / ROWS < device_parts(device);
}

ze_result_t sim_zesDeviceEnumTemperatureSensors(zes_device_handle_t device, uint32_t *count,
                                                zes_temp_handle_t *handles) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceEnumTemperatureSensors, device, &target));
  return handles_list_existing(&target, HANDLE_TEMPERATURE, exists, count, handles);
}

ze_result_t sim_zesTemperatureGetProperties(zes_temp_handle_t handle,
                                            zes_temp_properties_t *properties) {
  struct target target;
  TRY(enter_existing(CALL_zesTemperatureGetProperties, handle, HANDLE_TEMPERATURE, exists,
                     &target));
  TRY(struct_check(properties, ZES_STRUCTURE_TYPE_TEMP_PROPERTIES));
  properties->onSubdevice = target.device.tiles > 0;
  properties->subdeviceId = target.index / ROWS;
  properties->type = sensors[target.index % ROWS].type;
  properties->maxTemperature = -1;
  properties->isCriticalTempSupported = false;
  properties->isThreshold1Supported = false;
  properties->isThreshold2Supported = false;
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesTemperatureGetState(zes_temp_handle_t handle, double *celsius) {
  struct target target;
  TRY(enter_existing(CALL_zesTemperatureGetState, handle, HANDLE_TEMPERATURE, exists, &target));
  if (!celsius) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  *celsius = target.device.temperature_celsius;
  if (isnan(*celsius)) {
    double gpu = model_celsius(&target.device, target.index / ROWS, live_now());
    *celsius = round(gpu) - sensors[target.index % ROWS].cooler_by;
  }
  return ZE_RESULT_SUCCESS;
}
