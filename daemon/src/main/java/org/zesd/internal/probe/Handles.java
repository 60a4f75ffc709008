package org.zesd.internal.probe;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.zesd.l0.LevelZeroException;

/** A device's handles of one kind: listed on first use, and again until that has worked. */
final class Handles<T> {
  /** An enumeration call. */
  interface Source<T> {
    List<T> list() throws LevelZeroException;
  }

  private final Source<T> source;
  private @Nullable List<T> handles;

  Handles(Source<T> source) {
    this.source = source;
  }

  List<T> get() throws LevelZeroException {
    if (handles == null) {
      handles = source.list();
    }
    return handles;
  }
}
