package org.zesd.internal.http;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.snapshot.Snapshot;

/** A snapshot with the replies that were rendered from it, each on its first request. */
final class Rendered {
  private static final long MAX_CACHED_BYTES = 2 << 20;
  private static final int MAX_ANSWERED = 256;
  private static final int MAX_KEY_LENGTH = 512;

  private final Snapshot snapshot;
  private final Map<String, Body> bodies = new ConcurrentHashMap<>();

  /** Replies that depend on the export alone, and so outlast the snapshot. */
  private final Map<String, Body> exportBodies;

  /** What requests without a query were answered, by their path and Accept header. */
  private final Map<String, Body> answered = new ConcurrentHashMap<>();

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
  private Body cached(Map<String, Body> cache, String key, Supplier<Body> render) {
    Body body = cache.get(key);
    if (body != null) {
      return body;
    }
    if (cache.values().stream().mapToLong(Body::size).sum() > MAX_CACHED_BYTES) {
      cache.clear();
      answered.clear();
    }
    return cache.computeIfAbsent(key, absent -> render.get());
  }

  Body json(String key, Supplier<byte[]> render) {
    return body(key, () -> Body.json(render.get()));
  }

  Body exportBody(String key, Supplier<Body> render) {
    return cached(exportBodies, key, render);
  }

  /** Notes an answer that would be the same for any caller, as long as this snapshot lasts. */
  void remember(Request request, Body body) {
    String key = key(request);
    if (key != null && key.length() <= MAX_KEY_LENGTH && answered.size() < MAX_ANSWERED) {
      answered.put(key, body);
    }
  }

  @Nullable Body recall(Request request) {
    String key = key(request);
    return key == null ? null : answered.get(key);
  }

  private static @Nullable String key(Request request) {
    HttpURI uri = request.getHttpURI();
    String accept = request.getHeaders().get(HttpHeader.ACCEPT);
    return uri.getQuery() != null
        ? null
        : accept == null ? uri.getPath() : uri.getPath() + " " + accept;
  }
}
