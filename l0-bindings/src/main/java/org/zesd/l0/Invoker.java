package org.zesd.l0;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.LongBuffer;

/**
 * Calls a C function by its address, through the libffi inside JNA, with no allocation. JNA's
 * direct mapping is as fast, but needs a class for each symbol that may be missing. Not
 * thread-safe.
 */
final class Invoker {
  /**
   * Every Level Zero argument that we pass is a pointer or an integer, and so travels in a register
   * of its own. A function that takes fewer than four never looks at the rest.
   */
  private static final int ARGUMENTS = 4;

  private static final int DEFAULT_ABI = 0;
  private static final Memory WORD_TYPE = type(Long.BYTES, (short) 12); // FFI_TYPE_SINT64
  private static final Memory RESULT_TYPE = type(Integer.BYTES, (short) 10); // FFI_TYPE_SINT32
  private static final Memory ARGUMENT_TYPES = argumentTypes();
  private static final long SIGNATURE =
      Native.ffi_prep_cif(
          DEFAULT_ABI,
          ARGUMENTS,
          Pointer.nativeValue(RESULT_TYPE),
          Pointer.nativeValue(ARGUMENT_TYPES));

  /** Where a frame has the result, the arguments, and the address of each argument. */
  private static final int RESULT = 0;

  private static final int VALUES = RESULT + 1;
  private static final int ADDRESSES = VALUES + ARGUMENTS;

  private final Memory frame = new Memory((long) (ADDRESSES + ARGUMENTS) * Long.BYTES);
  private final LongBuffer words = Struct.view(frame).asLongBuffer();

  Invoker() {
    for (int i = 0; i < ARGUMENTS; i++) {
      words.put(ADDRESSES + i, addressOf(VALUES + i));
    }
    words.put(VALUES + ARGUMENTS - 1, 0);
  }

  /** {@code function(first, second, third, NULL)} */
  int call(long function, long first, long second, long third) {
    words.put(VALUES, first).put(VALUES + 1, second).put(VALUES + 2, third);
    Native.ffi_call(SIGNATURE, function, addressOf(RESULT), addressOf(ADDRESSES));
    return (int) words.get(RESULT);
  }

  private long addressOf(long word) {
    return Pointer.nativeValue(frame) + word * Long.BYTES;
  }

  /** An {@code ffi_type}: its size, alignment, code and members. */
  private static Memory type(int bytes, short code) {
    Memory type = new Memory(24);
    Struct.view(type).putLong(bytes).putShort((short) bytes).putShort(code).putInt(0).putLong(0);
    return type;
  }

  private static Memory argumentTypes() {
    Memory types = new Memory((long) ARGUMENTS * Long.BYTES);
    for (long i = 0; i < ARGUMENTS; i++) {
      types.setPointer(i * Long.BYTES, WORD_TYPE);
    }
    return types;
  }
}
