package org.zesd.internal.model;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.zesd.topology.Device;
import org.zesd.topology.PciAddress;

/**
 * What a device is, as found at discovery.
 *
 * @param position its place in this probe's list, which means nothing to another probe
 * @param tiles the UUID of each tile
 */
public record Identity(
    int position,
    @Nullable PciAddress address,
    UUID uuid,
    String type,
    int vendorId,
    int deviceId,
    boolean integrated,
    List<UUID> tiles,
    Map<Device.Text, String> texts,
    @Nullable String driverVersion,
    KernelFacts kernel) {

  public static final int MAX_DEVICES = 256;

  private static final int MAX_FAMILY = 0x0b;
  private static final int ALCHEMIST_FAMILY = 0x56;
  private static final int BATTLEMAGE_FAMILY = 0xe2;

  /** A card of which the driver tells nothing, so that only its address is sure. */
  public static Identity unidentified(int position, PciAddress address, KernelFacts kernel) {
    return new Identity(
        position,
        address,
        Uuids.ofAddress(0, 0, address),
        "gpu",
        0,
        0,
        false,
        List.of(),
        Map.of(),
        null,
        kernel);
  }

  /** Whether it is a Data Center GPU Max. */
  public boolean isMax() {
    return deviceId >> Byte.SIZE == MAX_FAMILY;
  }

  /** The most that any card of its family is built to draw. */
  public double ratedWatts() {
    return switch (deviceId >> Byte.SIZE) {
      case MAX_FAMILY -> 600;
      case ALCHEMIST_FAMILY, BATTLEMAGE_FAMILY -> 300;
      default -> 1000;
    };
  }

  /** Whether its energy is somebody else's to count: the CPU package's, or its card's. */
  public boolean needsNoEnergyCounter() {
    return integrated || isVirtual() || !isGpu();
  }

  public boolean isGpu() {
    return type.equals("gpu");
  }

  /** Whether it is an SR-IOV function, whose use its card already counts. */
  public boolean isVirtual() {
    return kernel.physicalFunction() != null;
  }

  /** What stays the same from one probe to the next. A UUID can depend on who asks. */
  public String key() {
    return address != null ? address.toString() : uuid.toString();
  }

  /** What tells this card from another in the same slot, without showing its serial number. */
  public String fingerprint() {
    return deviceId
        + " "
        + uuid
        + " "
        + texts.getOrDefault(Device.Text.SERIAL_NUMBER, "").hashCode();
  }

  /** Whether the driver said what it is. It does not for a card whose firmware has failed. */
  public boolean isIdentified() {
    return deviceId != 0 || !texts.isEmpty();
  }
}
