package org.zesd.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.render.TelemetryJson;

/** Server-sent events. A reader that falls behind misses events; nothing queues up for it. */
final class Subscribers {
  private final Set<Subscriber> all = ConcurrentHashMap.newKeySet();

  boolean isEmpty() {
    return all.isEmpty();
  }

  void publish(Rendered now) {
    all.forEach(subscriber -> subscriber.offer(now));
  }

  /** Starts with the newest snapshot, whatever the request says that it accepts. */
  Answer subscribe(Rendered now) {
    return context -> {
      context.res().setContentType("text/event-stream");
      context.res().setHeader("Cache-Control", "no-cache");
      return context.method().equals(HandlerType.HEAD)
          ? CompletableFuture.completedFuture(true)
          : start(context, now);
    };
  }

  private CompletableFuture<?> start(Context context, Rendered now) {
    try {
      Subscriber subscriber = new Subscriber(context.res().getOutputStream(), now);
      subscriber.out.setWriteListener(subscriber);
      all.add(subscriber);
      return subscriber.gone.whenComplete((gone, fault) -> all.remove(subscriber));
    } catch (IOException e) {
      return CompletableFuture.completedFuture(false);
    }
  }

  private static byte[] event(Rendered now) {
    return now.body(
            "event",
            () -> Body.text("data: " + new String(TelemetryJson.all(now.snapshot()), UTF_8) + "\n"))
        .bytes();
  }

  private static final class Subscriber implements WriteListener {
    final ServletOutputStream out;
    final CompletableFuture<Boolean> gone = new CompletableFuture<>();
    private @Nullable Rendered next;
    private long newestNanos;
    private boolean unflushed;

    Subscriber(ServletOutputStream out, Rendered first) {
      this.out = out;
      this.next = first;
      this.newestNanos = first.snapshot().nanos();
    }

    synchronized void offer(Rendered now) {
      if (now.snapshot().nanos() - newestNanos > 0) {
        newestNanos = now.snapshot().nanos();
        next = now;
        onWritePossible();
      }
    }

    @Override
    public synchronized void onWritePossible() {
      try {
        while (!gone.isDone() && out.isReady() && (unflushed || next != null)) {
          if (unflushed) {
            out.flush();
          } else if (next != null) {
            out.write(event(next));
            next = null;
          }
          unflushed = !unflushed;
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
