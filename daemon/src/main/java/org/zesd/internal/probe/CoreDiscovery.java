package org.zesd.internal.probe;

import java.util.ArrayList;
import java.util.List;
import org.zesd.internal.model.CoreFacts;
import org.zesd.internal.model.PcieLink;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.probe.readers.Handles;
import org.zesd.internal.wire.Reply;
import org.zesd.l0.CoreDevice;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.PciProperties;
import org.zesd.topology.PciAddress;

/** Lists the devices as an application would see them. */
final class CoreDiscovery {
  private CoreDiscovery() {}

  static Reply.CoreListed run(String loader, Sysfs sysfs) {
    try {
      List<CoreFacts> devices = new ArrayList<>();
      for (CoreDevice device : CoreDevice.list(loader)) {
        devices.add(facts(device, sysfs));
      }
      return new Reply.CoreListed(null, devices);
    } catch (LevelZeroException e) {
      return new Reply.CoreListed(String.valueOf(e.getMessage()), List.of());
    }
  }

  private static CoreFacts facts(CoreDevice device, Sysfs sysfs) {
    PciAddress address = null;
    PcieLink link = null;
    try {
      PciProperties pci = device.pci();
      address = Discovery.address(pci);
      link =
          PcieLink.of(pci.maxGeneration(), pci.maxLanes())
              .filter(found -> !found.isInsideACard())
              .orElse(null);
    } catch (LevelZeroException e) {
      // The device is then matched by its UUID.
    }
    return new CoreFacts(
        device.driverIndex(),
        device.index(),
        address,
        device.uuid(),
        device.type().equals("gpu"),
        device.integrated(),
        link,
        compute(device),
        orNone(device::tiles).stream().map(CoreDiscovery::compute).toList(),
        address == null ? null : sysfs.drmNode(address, "renderD").orElse(null));
  }

  private static CoreFacts.Compute compute(CoreDevice device) {
    return new CoreFacts.Compute(
        device.slices(),
        device.subslicesPerSlice(),
        device.eusPerSubslice(),
        device.threadsPerEu(),
        orNone(device::queueGroups).stream()
            .map(group -> new CoreFacts.Queues(group.queues(), group.flags()))
            .toList());
  }

  /** Some drivers answer with an error where they mean "none". */
  private static <T> List<T> orNone(Handles.Source<T> source) {
    try {
      return source.list();
    } catch (LevelZeroException e) {
      return List.of();
    }
  }
}
