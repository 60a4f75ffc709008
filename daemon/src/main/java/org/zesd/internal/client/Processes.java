package org.zesd.internal.client;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A reply of {@code /v1/processes}. */
public record Processes(boolean simulated, List<OfDevice> devices) {
  /** Its processes are null if they cannot be listed. */
  public record OfDevice(
      String id,
      @Nullable List<Entry> processes,
      @Nullable Long hidden,
      Map<String, String> unavailable) {}

  /** One process on one device. */
  public record Entry(
      @Nullable Long pid,
      @Nullable Long uid,
      @Nullable String command,
      @Nullable String job,
      @Nullable Double driverReportedMemoryBytes,
      @Nullable Double utilizationRatio,
      @Nullable Double computeUtilizationRatio,
      @Nullable Double mediaUtilizationRatio,
      @Nullable String container,
      @Nullable List<String> arguments) {}
}
