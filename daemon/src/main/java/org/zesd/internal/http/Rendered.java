package org.zesd.internal.http;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.snapshot.Snapshot;

/** A snapshot with the replies that were rendered from it, each on its first request. */
final class Rendered {
  private final Snapshot snapshot;
  private final Map<String, Body> bodies = new ConcurrentHashMap<>();

  /** Replies that depend on the export alone, and so outlast the snapshot. */
  private final Map<String, Body> exportBodies;

  Rendered(Snapshot snapshot, @Nullable Rendered before) {
    this.snapshot = snapshot;
    this.exportBodies =
        before != null && before.snapshot.export() == snapshot.export()
            ? before.exportBodies
            : new ConcurrentHashMap<>();
  }

  Snapshot snapshot() {
    return snapshot;
  }

  /** The key must come from a bounded set, never straight from a request. */
  Body body(String key, Supplier<Body> render) {
    return bodies.computeIfAbsent(key, absent -> render.get());
  }

  Body exportBody(String key, Supplier<Body> render) {
    return exportBodies.computeIfAbsent(key, absent -> render.get());
  }
}
