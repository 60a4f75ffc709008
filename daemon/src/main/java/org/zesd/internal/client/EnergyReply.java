package org.zesd.internal.client;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A reply of {@code /v1/energy}. A mark has the same fields, with one entry for each card or tile.
 */
public record EnergyReply(
    String node,
    String bootId,
    boolean simulated,
    String at,
    double monotonicSeconds,
    @Nullable Double resolutionSeconds,
    @Nullable List<String> uncounted,
    List<Entry> devices) {
  /** The total of a card or a tile. */
  public record Entry(
      String id,
      @Nullable String bdf,
      @Nullable String uuid,
      @Nullable Integer tile,
      @Nullable Boolean whole,
      @Nullable String epoch,
      @Nullable Double energyJoules,
      @Nullable Double unmeasuredSeconds,
      @Nullable Map<String, String> unavailable,
      @Nullable List<Entry> tiles) {}
}
