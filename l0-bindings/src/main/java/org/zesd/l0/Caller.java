package org.zesd.l0;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the calls of one device, one at a time, through memory that outlives them. Level Zero has
 * few shapes of call, and each has a method here.
 */
final class Caller {
  static final int MAX_ITEMS = 1024;

  private static final Struct HANDLE = Struct.plain("void *", Long.BYTES);
  private static final Struct.Member ADDRESS = HANDLE.member("", 0, Long.BYTES);

  /** Builds the Java side of a handle. */
  interface Wrapper<T> {
    T wrap(Caller caller, Pointer handle) throws LevelZeroException;
  }

  private final Loader loader;
  private final Memory memory = new Memory(2L * Struct.MAX_BYTES);
  private final ByteBuffer scratch = Struct.view(memory);
  private final long scratchAddress = Pointer.nativeValue(memory);

  Caller(Loader loader) {
    this.loader = loader;
  }

  /** One that does not wait for this one. */
  Caller another() {
    return new Caller(loader);
  }

  synchronized void init(String function) throws LevelZeroException {
    call(function, 0, 0, 0);
  }

  /** {@code function(handle, &struct)}, with NULL for any further argument. */
  synchronized StructCopy read(String function, Pointer handle, Struct struct)
      throws LevelZeroException {
    struct.reset(scratch, 0);
    call(function, Pointer.nativeValue(handle), scratchAddress, 0);
    return struct.copyFrom(scratch, 0);
  }

  /** {@code function(handle, argument, &struct)} */
  synchronized StructCopy read(String function, Pointer handle, int argument, Struct struct)
      throws LevelZeroException {
    struct.reset(scratch, 0);
    call(function, Pointer.nativeValue(handle), argument, scratchAddress);
    return struct.copyFrom(scratch, 0);
  }

  /** Returns the struct, and then the extension that was on its {@code pNext}. */
  synchronized List<StructCopy> readWithExtension(
      String function, Pointer handle, Struct struct, Struct extension) throws LevelZeroException {
    struct.reset(scratch, 0);
    extension.reset(scratch, struct.size());
    scratch.putLong(Struct.NEXT_OFFSET, scratchAddress + struct.size());
    call(function, Pointer.nativeValue(handle), scratchAddress, 0);
    return List.of(struct.copyFrom(scratch, 0), extension.copyFrom(scratch, struct.size()));
  }

  /** {@code function(handle, &count, items)}, first for the count and then for the items. */
  synchronized List<StructCopy> readAll(String function, @Nullable Pointer handle, Struct struct)
      throws LevelZeroException {
    scratch.putInt(0, 0);
    list(function, handle, null);
    int count = scratch.getInt(0);
    if (count < 0 || count > MAX_ITEMS) {
      throw new LevelZeroException(
          Result.TOO_MANY, function + " listed " + Integer.toUnsignedString(count) + " items");
    }
    if (count == 0) {
      return List.of();
    }
    try (Memory array = new Memory((long) count * struct.size())) {
      ByteBuffer view = Struct.view(array);
      for (int i = 0; i < count; i++) {
        struct.reset(view, i * struct.size());
      }
      list(function, handle, array);
      List<StructCopy> items = new ArrayList<>();
      for (int i = 0; i < Math.min(count, scratch.getInt(0)); i++) {
        items.add(struct.copyFrom(view, i * struct.size()));
      }
      return items;
    }
  }

  /**
   * {@code function(handle, count, parts, pointers)}. The specification has a pointer to each
   * struct, and Intel's driver takes the first for an array, so the structs lie in a row.
   */
  synchronized List<StructCopy> readEach(
      String function, Pointer handle, List<Pointer> parts, Struct struct)
      throws LevelZeroException {
    int pointers = parts.size() * Long.BYTES;
    int structs = 2 * pointers;
    try (Memory array = new Memory(structs + (long) parts.size() * struct.size())) {
      ByteBuffer view = Struct.view(array);
      long address = Pointer.nativeValue(array);
      for (int i = 0; i < parts.size(); i++) {
        int offset = structs + i * struct.size();
        view.putLong(i * Long.BYTES, Pointer.nativeValue(parts.get(i)));
        view.putLong(pointers + i * Long.BYTES, address + offset);
        struct.reset(view, offset);
      }
      call(function, Pointer.nativeValue(handle), parts.size(), address, address + pointers);
      return IntStream.range(0, parts.size())
          .mapToObj(i -> struct.copyFrom(view, structs + i * struct.size()))
          .toList();
    }
  }

  /** Lists handles. {@code parent} is null for the drivers, which have none. */
  <T> List<T> enumerate(String function, @Nullable Pointer parent, Wrapper<T> wrapper)
      throws LevelZeroException {
    List<T> wrapped = new ArrayList<>();
    for (StructCopy handle : readAll(function, parent, HANDLE)) {
      if (handle.number(ADDRESS) != 0) {
        wrapped.add(wrapper.wrap(this, new Pointer(handle.number(ADDRESS))));
      }
    }
    return List.copyOf(wrapped);
  }

  private void list(String function, @Nullable Pointer handle, @Nullable Pointer items)
      throws LevelZeroException {
    if (handle == null) {
      call(function, scratchAddress, Pointer.nativeValue(items), 0);
    } else {
      call(function, Pointer.nativeValue(handle), scratchAddress, Pointer.nativeValue(items));
    }
  }

  private void call(String function, long first, long second, long third)
      throws LevelZeroException {
    call(function, first, second, third, 0);
  }

  private void call(String function, long first, long second, long third, long fourth)
      throws LevelZeroException {
    // Each argument travels in a register, and a function that takes fewer never sees the rest.
    int code = loader.find(function).invokeInt(new Object[] {first, second, third, fourth});
    if (code != 0) {
      throw LevelZeroException.answered(function, code);
    }
  }
}
