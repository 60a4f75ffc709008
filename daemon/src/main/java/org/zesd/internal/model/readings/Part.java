package org.zesd.internal.model.readings;

import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What a sample is of: the card, one of its tiles, or a member of a {@link Group} on either.
 *
 * @param labels the values of the group's labels
 */
public record Part(int tile, List<String> labels) {
  public static final int NO_TILE = -1;
  public static final Part CARD = new Part(NO_TILE, List.of());

  /** The power domains that can stand for a whole card or tile, the best first. */
  public static final List<String> WHOLE_DOMAINS = List.of("card", "package", "unknown");

  /** The temperature sensors of the GPU and its memory. */
  public static final Set<String> HEADLINE_SENSORS = Set.of("gpu", "memory");

  public static Part of(OptionalInt tile, String... labels) {
    return new Part(tile.orElse(NO_TILE), List.of(labels));
  }

  public static Part ofTile(int tile) {
    return new Part(tile, List.of());
  }

  public boolean onTile() {
    return tile != NO_TILE;
  }

  /** The id of the tile that this is on, or else of the device. */
  public String ownerId(String deviceId) {
    return onTile() ? deviceId + "." + tile : deviceId;
  }
}
