package org.zesd.l0;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The Level Zero loader. Each function is looked up on first use, since any may be missing. */
final class Loader {
  /** Unloading runs the driver's destructors, so a loader is kept from the garbage collector. */
  private static final Map<String, Loader> LOADED = new HashMap<>();

  private final NativeLibrary library;
  private final Map<String, Long> functions = new ConcurrentHashMap<>();

  private Loader(NativeLibrary library) {
    this.library = library;
  }

  static synchronized Loader load(String path) throws LevelZeroException {
    try {
      return LOADED.computeIfAbsent(path, name -> new Loader(NativeLibrary.getInstance(name)));
    } catch (UnsatisfiedLinkError e) {
      // JNA's message is a heading, then dlopen's answer to each name that it tried.
      String cause = String.valueOf(e.getMessage()).lines().skip(1).findFirst().orElse(path);
      throw new LevelZeroException(Result.LOADER_MISSING, cause);
    }
  }

  /** The address of a function. */
  long find(String name) throws LevelZeroException {
    Long address = functions.get(name);
    if (address == null) {
      address = lookUp(name);
      functions.put(name, address);
    }
    if (address == 0) {
      throw new LevelZeroException(Result.SYMBOL_MISSING, "the loader has no " + name);
    }
    return address;
  }

  private long lookUp(String name) {
    try {
      return Pointer.nativeValue(library.getFunction(name));
    } catch (UnsatisfiedLinkError e) {
      return 0;
    }
  }
}
