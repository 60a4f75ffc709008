// Xe Link ports. A handle's index is tile * MAX_PORTS + the port's index.
#include "driver/driver.h"
#include "driver/meter.h"
#include "entry_points.h"

// For one lane: the real driver does not scale it with the width.
#define BIT_RATE INT64_C(53125000000)
// Each way at full load; invented. It fits in one lane.
#define BYTES_PER_SECOND 5e9

static const zes_fabric_port_status_t statuses[] = {
    [PORT_DISABLED] = ZES_FABRIC_PORT_STATUS_DISABLED,
    [PORT_HEALTHY] = ZES_FABRIC_PORT_STATUS_HEALTHY,
    [PORT_DEGRADED] = ZES_FABRIC_PORT_STATUS_DEGRADED,
    [PORT_FAILED] = ZES_FABRIC_PORT_STATUS_FAILED,
};

static zes_fabric_port_id_t public_id(struct port_id id) {
  return (zes_fabric_port_id_t){
      .fabricId = (uint32_t)address_number(id.card),
      .attachId = id.tile,
      .portNumber = id.index + 1,
  };
}

static ze_result_t enter_port(enum call call, zes_fabric_port_handle_t port, struct target *target,
                              struct port_id *id) {
  TRY(enter_component(call, port, HANDLE_FABRIC_PORT, target));
  *id = (struct port_id){target->device.address, target->index / MAX_PORTS,
                         target->index % MAX_PORTS};
  bool exists =
      id->tile < device_parts(&target->device) && id->index < target->device.ports_per_tile;
  return exists ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_NOT_AVAILABLE;
}

ze_result_t sim_zesDeviceEnumFabricPorts(zes_device_handle_t device, uint32_t *count,
                                         zes_fabric_port_handle_t *ports) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDeviceEnumFabricPorts, device, &target));
  void *handles[MAX_TILES * MAX_PORTS];
  uint32_t available = 0;
  for (int tile = 0; tile < device_parts(&target.device); tile++) {
    for (int index = 0; index < target.device.ports_per_tile; index++) {
      handles[available++] = handle_of(target.slot, HANDLE_FABRIC_PORT, tile * MAX_PORTS + index);
    }
  }
  return handles_list(handles, available, count, ports);
}

ze_result_t sim_zesFabricPortGetProperties(zes_fabric_port_handle_t port,
                                           zes_fabric_port_properties_t *properties) {
  struct target target;
  struct port_id id;
  TRY(enter_port(CALL_zesFabricPortGetProperties, port, &target, &id));
  TRY(struct_check(properties, ZES_STRUCTURE_TYPE_FABRIC_PORT_PROPERTIES));
  SET_TEXT(properties->model, "XeLink");
  properties->onSubdevice = target.device.tiles > 0;
  properties->subdeviceId = id.tile;
  properties->portId = public_id(id);
  properties->maxRxSpeed = properties->maxTxSpeed = (zes_fabric_port_speed_t){BIT_RATE, MAX_LANES};
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesFabricPortGetState(zes_fabric_port_handle_t handle,
                                      zes_fabric_port_state_t *state) {
  struct target target;
  struct port_id id;
  TRY(enter_port(CALL_zesFabricPortGetState, handle, &target, &id));
  TRY(struct_check(state, ZES_STRUCTURE_TYPE_FABRIC_PORT_STATE));
  const struct port *port = &target.device.ports[id.tile][id.index];
  state->status = statuses[port->status];
  state->qualityIssues = 0;
  if (port->status == PORT_DEGRADED) {
    state->qualityIssues = port->lanes_down ? ZES_FABRIC_PORT_QUAL_ISSUE_FLAG_SPEED
                                            : ZES_FABRIC_PORT_QUAL_ISSUE_FLAG_LINK_ERRORS;
  }
  state->failureReasons = port->status == PORT_FAILED ? ZES_FABRIC_PORT_FAILURE_FLAG_FAILED : 0;
  // Otherwise the real driver leaves the caller's bytes as they were.
  if (port->wired && port->status != PORT_DISABLED) state->remotePortId = public_id(port->peer);
  bool up = port_is_up(port);
  state->rxSpeed.bitRate = up ? BIT_RATE : -1;
  state->rxSpeed.width = up ? MAX_LANES - port->lanes_down : -1;
  state->txSpeed = state->rxSpeed;
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesFabricPortGetThroughput(zes_fabric_port_handle_t port,
                                           zes_fabric_port_throughput_t *throughput) {
  struct target target;
  struct port_id id;
  TRY(enter_port(CALL_zesFabricPortGetThroughput, port, &target, &id));
  if (!throughput) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  struct totals totals = meter_read(&target);
  throughput->timestamp = meter_microseconds(totals.time);
  throughput->rxCounter =
      meter_count(totals.port_busy_seconds[id.tile][id.index] * BYTES_PER_SECOND);
  throughput->txCounter = throughput->rxCounter;
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesFabricPortGetFabricErrorCounters(zes_fabric_port_handle_t handle,
                                                    sim_fabric_port_error_counters_t *counters) {
  struct target target;
  struct port_id id;
  TRY(enter_port(CALL_zesFabricPortGetFabricErrorCounters, handle, &target, &id));
  TRY(struct_check(counters, SIM_STRUCTURE_TYPE_FABRIC_PORT_ERROR_COUNTERS));
  *counters = (sim_fabric_port_error_counters_t){
      .stype = counters->stype,
      .linkFailureCount = target.device.ports[id.tile][id.index].link_failures,
  };
  return ZE_RESULT_SUCCESS;
}
