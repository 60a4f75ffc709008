// The PCI address, link and traffic.
#include "driver/driver.h"
#include "driver/meter.h"
#include "entry_points.h"
#include "node/family.h"

// The traffic at full load; invented.
#define RX_BYTES_PER_SECOND 4e9
#define TX_BYTES_PER_SECOND 1e9
#define PACKET_BYTES 256

static bool has_stats(const struct device *device) {
  return device_is_board(device) && family_is_battlemage(device);
}

static zes_pci_speed_t speed(const struct device *device) {
  zes_pci_speed_t link = {device->pcie_gen, device->pcie_width,
                          pcie_bandwidth(device->pcie_gen, device->pcie_width)};
  if (!isnan(device->pcie_bandwidth)) link.maxBandwidth = (int64_t)device->pcie_bandwidth;
  return link;
}

ze_result_t sim_zesDevicePciGetProperties(zes_device_handle_t handle,
                                          zes_pci_properties_t *properties) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDevicePciGetProperties, handle, &target));
  TRY(struct_check(properties, ZES_STRUCTURE_TYPE_PCI_PROPERTIES));
  const struct device *device = &target.device;
  struct address address = device->address;
  properties->address =
      (zes_pci_address_t){address.domain, address.bus, address.device, address.function};
  properties->maxSpeed = speed(device);
  properties->haveBandwidthCounters = has_stats(device);
  properties->havePacketCounters = has_stats(device);
  properties->haveReplayCounters = false;
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesDevicePciGetState(zes_device_handle_t handle, zes_pci_state_t *state) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDevicePciGetState, handle, &target));
  TRY(struct_check(state, ZES_STRUCTURE_TYPE_PCI_STATE));
  // The real driver never knows the status either.
  state->status = ZES_PCI_LINK_STATUS_UNKNOWN;
  state->qualityIssues = 0;
  state->stabilityIssues = 0;
  state->speed = speed(&target.device);
  return ZE_RESULT_SUCCESS;
}

ze_result_t sim_zesDevicePciGetStats(zes_device_handle_t handle, zes_pci_stats_t *stats) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDevicePciGetStats, handle, &target));
  if (!stats) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  if (!has_stats(&target.device)) return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  struct totals totals = meter_read(&target);
  double busy = totals.busy_seconds[0];
  *stats = (zes_pci_stats_t){
      .timestamp = meter_microseconds(totals.time),
      .packetCounter =
          meter_count(busy * (RX_BYTES_PER_SECOND + TX_BYTES_PER_SECOND) / PACKET_BYTES),
      .rxCounter = meter_count(busy * RX_BYTES_PER_SECOND),
      .txCounter = meter_count(busy * TX_BYTES_PER_SECOND),
      .speed = {-1, -1, -1},
  };
  return ZE_RESULT_SUCCESS;
}
