package org.zesd.internal.http;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.snapshot.Snapshot;

/** A snapshot with the replies that were rendered from it, each on its first request. */
final class Rendered {
  private static final long MAX_CACHED_BYTES = 2 << 20;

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

  Body body(String key, Supplier<Body> render) {
    return cached(bodies, key, render);
  }

  /** Requests can name any subset of the devices, so a cache that has grown large starts again. */
  private static Body cached(Map<String, Body> cache, String key, Supplier<Body> render) {
    Body body = cache.get(key);
    if (body != null) {
      return body;
    }
    if (cache.values().stream().mapToLong(Body::size).sum() > MAX_CACHED_BYTES) {
      cache.clear();
    }
    return cache.computeIfAbsent(key, absent -> render.get());
  }

  Body json(String key, Supplier<byte[]> render) {
    return body(key, () -> Body.json(render.get()));
  }

  Body exportBody(String key, Supplier<Body> render) {
    return cached(exportBodies, key, render);
  }
}
