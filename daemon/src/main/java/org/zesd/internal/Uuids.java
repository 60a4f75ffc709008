package org.zesd.internal;

import java.util.UUID;

/** The layouts of Intel's device UUIDs. Byte 0 is the most significant. */
public final class Uuids {
  private Uuids() {}

  /** A tile has its card's UUID, with its index plus one in the last byte. */
  public static UUID ofTile(UUID card, int tile) {
    return new UUID(
        card.getMostSignificantBits(), (card.getLeastSignificantBits() & ~0xffL) | (tile + 1));
  }
}
