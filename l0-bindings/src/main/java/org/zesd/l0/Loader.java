package org.zesd.l0;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The Level Zero loader. Each function is looked up on first use, since any may be missing. */
final class Loader {
  /** Unloading runs the driver's destructors, so a loader is kept from the garbage collector. */
  private static final Map<String, Loader> LOADED = new HashMap<>();

  private final NativeLibrary library;
  private final Map<String, Optional<Function>> functions = new ConcurrentHashMap<>();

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

  Function find(String name) throws LevelZeroException {
    Optional<Function> function = functions.get(name);
    if (function == null) {
      function = lookUp(name);
      functions.put(name, function);
    }
    if (function.isEmpty()) {
      throw new LevelZeroException(Result.SYMBOL_MISSING, "the loader has no " + name);
    }
    return function.get();
  }

  private Optional<Function> lookUp(String name) {
    try {
      return Optional.of(library.getFunction(name));
    } catch (UnsatisfiedLinkError e) {
      return Optional.empty();
    }
  }
}
