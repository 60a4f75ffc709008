package org.zesd.internal.model;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.zesd.internal.model.readings.Part;
import org.zesd.topology.Device;
import org.zesd.topology.Resources;

/**
 * What rarely changes of a device. The topology is rendered again only when these do.
 *
 * @param memory by tile, with the card's total under {@link Part#NO_TILE}
 */
public record DeviceFacts(String id, Identity identity, boolean up, Map<Integer, Fitted> memory) {
  public static final Comparator<Identity> APPLICATION_ORDER =
      Numbering.driversRule(
          Identity::isGpu,
          Identity::integrated,
          identity -> Optional.ofNullable(identity.address()));

  /** Memory that is fitted. */
  public record Fitted(String type, long bytes) {}

  /** The device's strings. Serial numbers identify hardware, so they are shown only on request. */
  public Map<Device.Text, String> texts(boolean showSerials) {
    Map<Device.Text, String> texts = new TreeMap<>(identity.texts());
    if (!showSerials) {
      texts.remove(Device.Text.SERIAL_NUMBER);
      texts.remove(Device.Text.BOARD_NUMBER);
    }
    return texts;
  }

  /**
   * The link as the card's upstream bridge has it, or as the core API does where that is hidden.
   */
  public Optional<PcieLink> pcie(Numbering numbering) {
    return Optional.ofNullable(identity.kernel().pcie())
        .or(() -> numbering.slot(id).map(Numbering.Slot::core).map(CoreFacts::pcie));
  }

  Device toDevice(Numbering numbering, boolean showSerials) {
    Optional<CoreFacts> core = numbering.slot(id).map(Numbering.Slot::core);
    Device.Builder device =
        Device.builder(
            id,
            identity.type(),
            resources(Part.NO_TILE, identity.uuid(), core.map(CoreFacts::compute)));
    texts(showSerials).forEach(device::text);
    List<CoreFacts.Compute> tiles = core.map(CoreFacts::tiles).orElse(List.of());
    for (int tile = 0; tile < identity.tiles().size(); tile++) {
      device.tile(
          resources(tile, identity.tiles().get(tile), tiles.stream().skip(tile).findFirst()));
    }
    if (identity.address() != null) {
      device.pci(identity.address(), identity.vendorId(), identity.deviceId());
    }
    if (identity.kernel().numaNode() >= 0) {
      device.numaNode(identity.kernel().numaNode());
    }
    pcie(numbering).ifPresent(link -> device.pcieBandwidth(link.bytesPerSecond()));
    numbering
        .slot(id)
        .ifPresent(
            slot -> device.ordinals(numbering.driverIndex(slot), numbering.deviceIndex(slot)));
    return device.build();
  }

  private Resources resources(int tile, UUID uuid, Optional<CoreFacts.Compute> known) {
    Fitted fitted = memory.get(tile);
    Resources resources =
        fitted == null
            ? Resources.of(uuid)
            : Resources.of(uuid).withMemory(fitted.type(), fitted.bytes());
    if (known.isPresent()) {
      CoreFacts.Compute compute = known.get();
      resources =
          resources.withLayout(
              compute.slices(),
              compute.subslicesPerSlice(),
              compute.eusPerSubslice(),
              compute.threadsPerEu());
      for (CoreFacts.Queues group : compute.queues()) {
        resources = resources.withQueueGroup(group.count(), group.flags());
      }
    }
    return resources;
  }
}
