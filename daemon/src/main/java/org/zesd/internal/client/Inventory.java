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
      boolean up,
      boolean virtualFunction,
      @Nullable Double memoryBytes,
      List<Part> tiles) {}

  /** A tile. */
  public record Part(String id) {}
}
