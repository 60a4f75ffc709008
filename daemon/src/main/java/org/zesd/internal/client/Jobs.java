package org.zesd.internal.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reply of {@code /v1/jobs}. */
public record Jobs(boolean simulated, List<Running> jobs) {
  /** Its owner is null for a caller who may not know it. */
  public record Running(
      String id,
      @Nullable Long uid,
      @Nullable String user,
      @Nullable String account,
      double seconds,
      List<Held> devices,
      boolean shared,
      @Nullable Double powerWatts,
      @Nullable Double utilizationRatio,
      @Nullable Double memoryUsedBytes,
      @Nullable SoFar report) {}

  /** What a job pays for. */
  public record SoFar(@Nullable Double shareJoules, boolean shareComplete) {}

  /** A card or a tile. */
  public record Held(String id) {}
}
