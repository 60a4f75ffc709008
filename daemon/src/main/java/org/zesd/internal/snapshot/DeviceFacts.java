package org.zesd.internal.snapshot;

import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.zesd.internal.readings.Part;
import org.zesd.internal.wire.Identity;
import org.zesd.topology.Device;
import org.zesd.topology.Resources;

/**
 * What rarely changes of a device. The topology is rendered again only when these do.
 *
 * @param memory by tile, with the card's total under {@link Part#NO_TILE}
 */
public record DeviceFacts(String id, Identity identity, boolean up, Map<Integer, Fitted> memory) {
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

  public Device toDevice(boolean showSerials) {
    Device.Builder device =
        Device.builder(id, identity.type(), resources(Part.NO_TILE, identity.uuid()));
    texts(showSerials).forEach(device::text);
    for (int tile = 0; tile < identity.tiles().size(); tile++) {
      device.tile(resources(tile, identity.tiles().get(tile)));
    }
    if (identity.address() != null) {
      device.pci(identity.address(), identity.vendorId(), identity.deviceId());
    }
    if (identity.numaNode() >= 0) {
      device.numaNode(identity.numaNode());
    }
    return device.build();
  }

  private Resources resources(int tile, UUID uuid) {
    Fitted fitted = memory.get(tile);
    return fitted == null
        ? Resources.of(uuid)
        : Resources.of(uuid).withMemory(fitted.type(), fitted.bytes());
  }
}
