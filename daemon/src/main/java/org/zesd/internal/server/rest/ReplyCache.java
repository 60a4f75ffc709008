package org.zesd.internal.server.rest;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.zesd.internal.server.http.Body;

/**
 * The replies that were rendered from one source, such as a snapshot, each on its first request.
 */
final class ReplyCache {
  private static final long MAX_BYTES = 2 << 20;
  private static final int ENTRY_BYTES = 256;

  private final Map<String, Body> bodies = new ConcurrentHashMap<>();
  private final AtomicLong bytes = new AtomicLong();

  /** Requests can name any subset of the devices, so a cache that has grown large starts again. */
  Body get(String key, Supplier<Body> render) {
    Body known = bodies.get(key);
    if (known != null) {
      return known;
    } else if (bytes.get() > MAX_BYTES) {
      bytes.set(0);
      bodies.clear();
    }
    return bodies.computeIfAbsent(
        key,
        absent -> {
          Body body = render.get();
          bytes.addAndGet((long) body.size() + key.length() + ENTRY_BYTES);
          return body;
        });
  }
}
