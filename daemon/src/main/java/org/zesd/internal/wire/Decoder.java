package org.zesd.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads one frame. Anything malformed is a {@link ProtocolException}. */
final class Decoder {
  static final int MAX_TEXT_BYTES = 1024;
  private static final int MAX_ITEMS = 16_384;

  /** Reads one value. */
  interface Item<T> {
    T read(Decoder in) throws ProtocolException;
  }

  private final ByteBuffer buffer;

  private Decoder(byte[] frame) {
    buffer = ByteBuffer.wrap(frame);
  }

  /**
   * Reads the next frame as one value.
   *
   * @throws EOFException if the stream has ended
   */
  static <T> T readFrame(InputStream stream, int maxBytes, Item<T> item) throws IOException {
    DataInputStream data = new DataInputStream(stream);
    int length = data.readInt();
    if (length < 1 || length > maxBytes) {
      throw new ProtocolException("a frame of " + Integer.toUnsignedString(length) + " bytes");
    }
    byte[] frame = new byte[length];
    data.readFully(frame);
    Decoder in = new Decoder(frame);
    T value = item.read(in);
    if (in.buffer.hasRemaining()) {
      throw new ProtocolException("a frame with bytes left over");
    }
    return value;
  }

  byte int8() throws ProtocolException {
    return next(Byte.BYTES).get();
  }

  int int32() throws ProtocolException {
    return next(Integer.BYTES).getInt();
  }

  long int64() throws ProtocolException {
    return next(Long.BYTES).getLong();
  }

  double float64() throws ProtocolException {
    return next(Double.BYTES).getDouble();
  }

  boolean flag() throws ProtocolException {
    return int8() != 0;
  }

  <T> T choice(List<T> values) throws ProtocolException {
    int index = Byte.toUnsignedInt(int8());
    if (index >= values.size()) {
      throw new ProtocolException("choice " + index + " of " + values.size());
    }
    return values.get(index);
  }

  UUID uuid() throws ProtocolException {
    return new UUID(int64(), int64());
  }

  String text() throws ProtocolException {
    int length = Short.toUnsignedInt(next(Short.BYTES).getShort());
    if (length > MAX_TEXT_BYTES) {
      throw new ProtocolException("a text of " + length + " bytes");
    }
    String text = new String(next(length).array(), buffer.position(), length, UTF_8);
    buffer.position(buffer.position() + length);
    return text;
  }

  <T> @Nullable T optional(Item<T> item) throws ProtocolException {
    return flag() ? item.read(this) : null;
  }

  int count() throws ProtocolException {
    int count = int32();
    if (count < 0 || count > MAX_ITEMS) {
      throw new ProtocolException("a list of " + count + " items");
    }
    return count;
  }

  <T> List<T> list(Item<T> item) throws ProtocolException {
    int count = count();
    List<T> items = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      items.add(item.read(this));
    }
    return List.copyOf(items);
  }

  private ByteBuffer next(int bytes) throws ProtocolException {
    if (buffer.remaining() < bytes) {
      throw new ProtocolException("a frame that ends early");
    }
    return buffer;
  }
}
