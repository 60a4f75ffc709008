package org.zesd.internal.client;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.HealthReason;
import org.zesd.internal.os.Text;

/** What the commands use of {@code /v1/telemetry}. */
public record Telemetry(String sampledAt, boolean simulated, List<Values> devices) {
  /** A card or a tile. A tile has no health, address or tiles. */
  public record Values(
      String id,
      @Nullable String bdf,
      @Nullable Boolean up,
      @Nullable Verdict health,
      @Nullable Boolean throttled,
      @Nullable Double powerWatts,
      @Nullable Double powerLimitWatts,
      @Nullable Double utilizationRatio,
      @Nullable Double mediaUtilizationRatio,
      @Nullable Double fanRpm,
      @Nullable Double memoryUsedBytes,
      @Nullable Double memorySizeBytes,
      @Nullable Double temperatureCelsius,
      @Nullable Double frequencyHertz,
      Map<String, String> unavailable,
      @Nullable List<String> jobs,
      @Nullable List<Values> tiles) {

    public boolean answers() {
      return Objects.equals(up, true);
    }

    public Verdict verdict() {
      return Objects.requireNonNullElse(health, new Verdict("ok", List.of()));
    }

    public boolean has(HealthReason reason) {
      return verdict().reasons().contains(Text.lower(reason));
    }

    public List<Values> parts() {
      return Objects.requireNonNullElse(tiles, List.of());
    }
  }

  /** A card's health. */
  public record Verdict(String state, List<String> reasons) {}
}
