package org.zesd.internal.server.energy;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Lays out the bytes of a ledger as {@link DataOutputStream} would. That locks and copies for each
 * number, and the ledger has thousands at every tick.
 */
final class LedgerWriter {
  private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
  private final DataOutputStream encoder = new DataOutputStream(encoded);
  private ByteBuffer buffer;

  LedgerWriter(int likelyBytes) {
    buffer = ByteBuffer.allocate(likelyBytes);
  }

  void writeBoolean(boolean value) {
    room(Byte.BYTES).put((byte) (value ? 1 : 0));
  }

  void writeCount(int count) {
    room(Short.BYTES).putShort((short) count);
  }

  void writeInt(int value) {
    room(Integer.BYTES).putInt(value);
  }

  void writeLong(long value) {
    room(Long.BYTES).putLong(value);
  }

  void writeDouble(double value) {
    room(Double.BYTES).putDouble(value);
  }

  void writeText(String text) {
    encoded.reset();
    try {
      encoder.writeUTF(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    room(encoded.size()).put(encoded.toByteArray());
  }

  /** Fills up with zeros to a multiple of {@code blockBytes}, and adds the checksum. */
  byte[] finish(int blockBytes) {
    int length = buffer.position() + Math.floorMod(-buffer.position(), Math.max(1, blockBytes));
    int size = length + Integer.BYTES;
    byte[] bytes = size == buffer.capacity() ? buffer.array() : Arrays.copyOf(buffer.array(), size);
    return ByteBuffer.wrap(bytes).putInt(length, Ledger.checksum(bytes, length)).array();
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
    }
    return buffer;
  }
}
