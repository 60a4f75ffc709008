package org.zesd.internal.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the commands use of {@code /v1/devices}. */
public record Inventory(boolean simulated, List<Card> devices) {
  /** A device. */
  public record Card(
      String id,
      @Nullable String bdf,
      @Nullable String model,
      @Nullable String pciDeviceId,
      @Nullable String uuid,
      @Nullable String serialNumber,
      @Nullable String boardNumber,
      @Nullable String driverVersion,
      @Nullable List<String> drmNodes,
      @Nullable String cpus,
      @Nullable Slot pcie,
      boolean integrated,
      boolean up,
      boolean virtualFunction,
      @Nullable Double memoryBytes,
      List<Part> tiles) {}

  /** The most that the card's own end of its link can do. */
  public record Slot(double generation, double lanes) {}

  /** A tile. */
  public record Part(String id) {}
}
