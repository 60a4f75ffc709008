// The PCI address and link.
#include "driver/driver.h"
#include "entry_points.h"

// Bytes per second on one lane of each generation, after line coding.
static const int64_t lane_bandwidth[] = {250000000, 500000000, 984615384, 1969230769, 3938461538};

ze_result_t sim_zesDevicePciGetProperties(zes_device_handle_t handle,
                                          zes_pci_properties_t *properties) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDevicePciGetProperties, handle, &target));
  TRY(struct_check(properties, ZES_STRUCTURE_TYPE_PCI_PROPERTIES));
  const struct device *device = &target.device;
  struct address address = device->address;
  properties->address =
      (zes_pci_address_t){address.domain, address.bus, address.device, address.function};
  bool known = device->pcie_gen > 0 && device->pcie_width > 0;
  properties->maxSpeed = (zes_pci_speed_t){
      .gen = device->pcie_gen,
      .width = device->pcie_width,
      .maxBandwidth = known ? lane_bandwidth[device->pcie_gen - 1] * device->pcie_width : -1,
  };
  properties->haveBandwidthCounters = false;
  properties->havePacketCounters = false;
  properties->haveReplayCounters = false;
  return ZE_RESULT_SUCCESS;
}
