package org.zesd.internal.server.http;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Replies that never end. A reader that falls behind misses events; nothing queues up for it. One
 * that stalls keeps the event that it was reading alive, and is cut off once too many old ones are.
 */
public final class EventStreams {
  private static final long MAX_OLD_BYTES = 6 << 20;

  /** An event that is rendered only if somebody is ready for it. {@code nanos} tells the newer. */
  public record Event(long nanos, Supplier<byte[]> bytes) {}

  /** An event that a reader has begun, and not yet taken whole. */
  private record Unread(long nanos, ByteBuffer bytes, Subscriber reader) {}

  private final Set<Subscriber> all = ConcurrentHashMap.newKeySet();

  public void publish() {
    if (!all.isEmpty()) {
      cutOffTheLongestStalled();
      all.forEach(subscriber -> subscriber.offer(subscriber.newest.get()));
    }
  }

  private void cutOffTheLongestStalled() {
    List<Unread> newestFirst =
        all.stream()
            .map(subscriber -> subscriber.unread)
            .filter(Objects::nonNull)
            .sorted(Comparator.comparingLong(Unread::nanos).reversed())
            .toList();
    Set<byte[]> events = Collections.newSetFromMap(new IdentityHashMap<>());
    long bytes = 0;
    for (Unread unread : newestFirst) {
      bytes += events.add(unread.bytes().array()) ? unread.bytes().capacity() : 0;
      if (bytes > MAX_OLD_BYTES && events.size() > 1) {
        unread.reader().caller.cutOff("stalled_streams");
      }
    }
  }

  /** Starts with the newest event, whatever the request says that it accepts. */
  public Answer subscribe(String contentType, Supplier<Event> newest) {
    return context ->
        CallerConnection.of(context)
            .quota
            .during(Limit.STREAMS, () -> start(context, contentType, newest));
  }

  private CompletableFuture<?> start(Context context, String contentType, Supplier<Event> newest) {
    context.res().setContentType(contentType);
    context.res().setHeader("Cache-Control", "no-cache");
    // Keeps nginx from holding events back.
    context.res().setHeader("X-Accel-Buffering", "no");
    if (context.method().equals(HandlerType.HEAD)) {
      return CompletableFuture.completedFuture(true);
    }
    try {
      Subscriber subscriber =
          new Subscriber(context.res().getOutputStream(), CallerConnection.of(context), newest);
      subscriber.out.setWriteListener(subscriber);
      all.add(subscriber);
      return subscriber.gone.whenComplete((gone, fault) -> all.remove(subscriber));
    } catch (IOException e) {
      return CompletableFuture.completedFuture(false);
    }
  }

  private static final class Subscriber implements WriteListener {
    final ServletOutputStream out;
    final CallerConnection caller;
    final Supplier<Event> newest;
    final CompletableFuture<Boolean> gone = new CompletableFuture<>();
    volatile @Nullable Unread unread;
    private @Nullable Event next;
    private long newestNanos;
    private boolean unflushed;

    Subscriber(ServletOutputStream out, CallerConnection caller, Supplier<Event> newest) {
      Event first = newest.get();
      this.newest = newest;
      this.out = out;
      this.caller = caller;
      this.next = first;
      this.newestNanos = first.nanos();
    }

    synchronized void offer(Event event) {
      if (event.nanos() - newestNanos > 0) {
        newestNanos = event.nanos();
        next = event;
        onWritePossible();
      }
    }

    @Override
    public synchronized void onWritePossible() {
      try {
        while (!gone.isDone() && out.isReady()) {
          unread = null;
          if (unflushed) {
            unflushed = false;
            out.flush();
          } else if (next != null) {
            byte[] bytes = next.bytes().get();
            unread = new Unread(next.nanos(), ByteBuffer.wrap(bytes), this);
            next = null;
            unflushed = true;
            out.write(bytes);
          } else {
            return;
          }
        }
      } catch (IOException | IllegalStateException e) {
        onError(e);
      }
    }

    @Override
    public void onError(Throwable cause) {
      gone.complete(true);
    }
  }
}
