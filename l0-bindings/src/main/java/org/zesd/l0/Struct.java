package org.zesd.l0;

import com.sun.jna.Memory;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The layout of a C struct on a 64-bit machine. A test holds each one against the headers. */
record Struct(String name, int size, @Nullable Constant stype, int filler) {
  static final int STYPE_OFFSET = 0;
  static final int NEXT_OFFSET = 8;
  static final int MAX_BYTES = 1024;

  /** Results that are one bare value. */
  static final Member DOUBLE = plain("double", Double.BYTES).member("", 0, Double.BYTES);

  static final Member INT = plain("int32_t", Integer.BYTES).member("", 0, Integer.BYTES);

  /** A member, named by its path from the struct. */
  record Member(Struct struct, String path, int offset, int size) {}

  /** A struct that starts with {@code stype} and {@code pNext}. */
  static Struct typed(String name, int size, String stypeName, int stype) {
    return new Struct(name, size, new Constant(stypeName, stype), 0);
  }

  static Struct plain(String name, int size) {
    return new Struct(name, size, null, 0);
  }

  /** A struct whose members read -1 until the driver writes them, for when 0 is an answer. */
  static Struct marked(String name, int size) {
    return new Struct(name, size, null, -1);
  }

  Member member(String path, int offset, int size) {
    return new Member(this, path, offset, size);
  }

  /** Drivers follow {@code pNext} and OR flags in, so nothing may be left from an earlier use. */
  void reset(ByteBuffer memory, int offset) {
    for (int word = 0; word < size; word += Integer.BYTES) {
      memory.putInt(offset + word, filler);
    }
    if (stype != null) {
      memory.putInt(offset + STYPE_OFFSET, stype.value());
    }
  }

  StructCopy copyFrom(ByteBuffer memory, int offset) {
    byte[] bytes = new byte[size];
    memory.get(offset, bytes);
    return new StructCopy(bytes);
  }

  /** Access without a native call. The caller must keep the memory reachable. */
  static ByteBuffer view(Memory memory) {
    return memory.getByteBuffer(0, memory.size());
  }
}
