package org.zesd.internal.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the commands use of {@code /v1/history}. */
public record History(List<Columns> devices) {
  /** A card or a tile. */
  public record Columns(
      String id,
      List<@Nullable Double> utilizationRatio,
      List<@Nullable Double> powerWatts,
      @Nullable List<Columns> tiles) {}
}
