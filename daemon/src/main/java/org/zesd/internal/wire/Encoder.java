package org.zesd.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Builds one frame: a length, then values in the order that {@link Decoder} reads them. */
final class Encoder {
  private ByteBuffer buffer = ByteBuffer.allocate(1024).position(Integer.BYTES);

  Encoder int8(int value) {
    room(Byte.BYTES).put((byte) value);
    return this;
  }

  Encoder int32(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  Encoder int64(long value) {
    room(Long.BYTES).putLong(value);
    return this;
  }

  Encoder float64(double value) {
    room(Double.BYTES).putDouble(value);
    return this;
  }

  Encoder flag(boolean value) {
    return int8(value ? 1 : 0);
  }

  @SuppressWarnings("EnumOrdinal") // Both ends are one build, as the greeting checks.
  Encoder choice(Enum<?> value) {
    return int8(value.ordinal());
  }

  Encoder uuid(UUID value) {
    return int64(value.getMostSignificantBits()).int64(value.getLeastSignificantBits());
  }

  /** Cuts a text that is longer than any honest one. */
  Encoder text(String value) {
    byte[] bytes = value.getBytes(UTF_8);
    int length = Math.min(bytes.length, Decoder.MAX_TEXT_BYTES);
    room(Short.BYTES + length).putShort((short) length).put(bytes, 0, length);
    return this;
  }

  <T> Encoder optional(@Nullable T value, BiConsumer<Encoder, T> item) {
    flag(value != null);
    if (value != null) {
      item.accept(this, value);
    }
    return this;
  }

  <T> Encoder list(Collection<T> values, BiConsumer<Encoder, T> item) {
    int32(values.size());
    for (T value : values) {
      item.accept(this, value);
    }
    return this;
  }

  void writeTo(OutputStream out) throws IOException {
    buffer.putInt(0, buffer.position() - Integer.BYTES);
    out.write(buffer.array(), 0, buffer.position());
    out.flush();
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
    }
    return buffer;
  }
}
