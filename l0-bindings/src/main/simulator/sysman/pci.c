// The PCI address and link.
#include "driver/driver.h"
#include "entry_points.h"

ze_result_t sim_zesDevicePciGetProperties(zes_device_handle_t handle,
                                          zes_pci_properties_t *properties) {
  struct target target;
  TRY(enter_sysman_device(CALL_zesDevicePciGetProperties, handle, &target));
  TRY(struct_check(properties, ZES_STRUCTURE_TYPE_PCI_PROPERTIES));
  const struct device *device = &target.device;
  struct address address = device->address;
  properties->address =
      (zes_pci_address_t){address.domain, address.bus, address.device, address.function};
  properties->maxSpeed = (zes_pci_speed_t){
      .gen = device->pcie_gen,
      .width = device->pcie_width,
      .maxBandwidth = pcie_bandwidth(device->pcie_gen, device->pcie_width),
  };
  properties->haveBandwidthCounters = false;
  properties->havePacketCounters = false;
  properties->haveReplayCounters = false;
  return ZE_RESULT_SUCCESS;
}
