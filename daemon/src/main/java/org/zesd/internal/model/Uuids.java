package org.zesd.internal.model;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import org.zesd.topology.PciAddress;

/** The layouts of Intel's device UUIDs. Byte 0 is the most significant. */
public final class Uuids {
  private Uuids() {}

  /** A tile has its card's UUID, with its index plus one in the last byte. Tile -1 is the card. */
  public static UUID ofTile(UUID card, int tile) {
    return new UUID(
        card.getMostSignificantBits(), (card.getLeastSignificantBits() & ~0xffL) | (tile + 1));
  }

  /** The byte order that xpu-smi prints. */
  public static UUID reversed(UUID uuid) {
    return new UUID(
        Long.reverseBytes(uuid.getLeastSignificantBits()),
        Long.reverseBytes(uuid.getMostSignificantBits()));
  }

  /** The UUID that the driver makes from an address, with 0 for the chip's revision. */
  public static UUID ofAddress(int vendorId, int deviceId, PciAddress address) {
    ByteBuffer bytes = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .putShort((short) vendorId)
        .putShort((short) deviceId)
        .putShort((short) 0)
        .putShort((short) address.domain());
    bytes.put((byte) address.bus()).put((byte) address.device()).put((byte) address.function());
    bytes.order(ByteOrder.BIG_ENDIAN);
    return new UUID(bytes.getLong(0), bytes.getLong(8));
  }

  public static UUID withoutRevision(UUID ofAddress) {
    return new UUID(
        ofAddress.getMostSignificantBits() & ~0xffff0000L, ofAddress.getLeastSignificantBits());
  }
}
