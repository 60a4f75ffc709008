package org.zesd.internal.probe.readers;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reason;
import org.zesd.l0.LevelZeroException;

/** A device's handles of one kind: listed on first use, and again until that has worked. */
public final class Handles<T> {
  /** An enumeration call. */
  public interface Source<T> {
    List<T> list() throws LevelZeroException;
  }

  /** All the handles that have one name. */
  record Named<T>(Part part, List<T> handles) {
    T first() {
      return handles.get(0);
    }
  }

  private final Source<T> source;
  private @Nullable List<T> handles;

  Handles(Source<T> source) {
    this.source = source;
  }

  static <T> Handles<Named<T>> named(Source<T> source, Function<T, Part> name) {
    return new Handles<>(
        () -> {
          Map<Part, List<T>> byName = new LinkedHashMap<>();
          for (T handle : source.list()) {
            byName.computeIfAbsent(name.apply(handle), part -> new ArrayList<>()).add(handle);
          }
          return byName.entrySet().stream()
              .map(same -> new Named<>(same.getKey(), same.getValue()))
              .toList();
        });
  }

  List<T> get() throws LevelZeroException {
    if (handles == null) {
      handles = source.list();
    }
    return handles;
  }

  /** For a reading that has another source: a driver without the call has no handles. */
  List<T> getOrNone() throws LevelZeroException {
    try {
      return get();
    } catch (LevelZeroException e) {
      if (SampleCollector.reasonFor(e) != Reason.UNSUPPORTED) {
        throw e;
      }
      return List.of();
    }
  }
}
