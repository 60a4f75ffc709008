package org.zesd.l0;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;

/** A copy, on the Java heap, of a struct that the driver filled. */
final class StructCopy {
  private final ByteBuffer bytes;

  StructCopy(byte[] bytes) {
    this.bytes = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }

  /** Reads a signed integer, or an unsigned byte, by the width that the member declares. */
  long number(Struct.Member member) {
    return switch (member.size()) {
      case Byte.BYTES -> Byte.toUnsignedInt(bytes.get(member.offset()));
      case Integer.BYTES -> bytes.getInt(member.offset());
      case Long.BYTES -> bytes.getLong(member.offset());
      default -> throw new IllegalArgumentException(member.path() + " is not a number");
    };
  }

  int integer(Struct.Member member) {
    return (int) number(member);
  }

  double real(Struct.Member member) {
    return bytes.getDouble(member.offset());
  }

  double unsigned(Struct.Member member) {
    long value = number(member);
    return value >= 0 ? (double) value : Math.scalb(1.0, 8 * member.size()) + (double) value;
  }

  /** Drivers write -1, and sometimes 0, for a size or speed that they do not know. */
  OptionalLong positive(Struct.Member member) {
    long value = number(member);
    return value > 0 ? OptionalLong.of(value) : OptionalLong.empty();
  }

  OptionalInt tile(Struct.Member onSubdevice, Struct.Member subdeviceId) {
    return number(onSubdevice) != 0 ? OptionalInt.of(integer(subdeviceId)) : OptionalInt.empty();
  }

  /** The 16 bytes in memory order, so that byte 0 prints first. */
  UUID uuid(Struct.Member member) {
    ByteBuffer id = ByteBuffer.wrap(bytes.array(), member.offset(), member.size());
    return new UUID(id.getLong(), id.getLong());
  }

  /** A string that may lack its terminator. Drivers write "unknown" for one that they lack. */
  Optional<String> text(Struct.Member member) {
    int length = 0;
    while (length < member.size() && bytes.get(member.offset() + length) != 0) {
      length++;
    }
    String text = new String(bytes.array(), member.offset(), length, UTF_8).strip();
    return text.isEmpty() || text.equalsIgnoreCase("unknown")
        ? Optional.empty()
        : Optional.of(text);
  }
}
