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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.render.TelemetryJson;

/** Server-sent events. A reader that falls behind misses events; nothing queues up for it. */
final class Subscribers {
  private final Set<Subscriber> all = ConcurrentHashMap.newKeySet();
  private final Supplier<Rendered> current;

  /** A request lasts as long as its stream, so it must not keep the snapshot that it began with. */
  Subscribers(Supplier<Rendered> current) {
    this.current = current;
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  void publish(Rendered now) {
    all.forEach(subscriber -> subscriber.offer(now));
  }

  /** Starts with the newest snapshot, whatever the request says that it accepts. */
  Answer subscribe() {
    return context -> Visit.of(context).account.during(Limit.STREAMS, () -> start(context));
  }

  private CompletableFuture<?> start(Context context) {
    context.res().setContentType("text/event-stream");
    context.res().setHeader("Cache-Control", "no-cache");
    // Keeps nginx from holding events back.
    context.res().setHeader("X-Accel-Buffering", "no");
    if (context.method().equals(HandlerType.HEAD)) {
      return CompletableFuture.completedFuture(true);
    }
    try {
      Subscriber subscriber =
          new Subscriber(context.res().getOutputStream(), Visit.of(context).account, current.get());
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
    private final Account account;
    private byte @Nullable [] unread;

    Subscriber(ServletOutputStream out, Account account, Rendered first) {
      this.account = account;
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
        while (!gone.isDone() && out.isReady()) {
          dropUnread();
          if (unflushed) {
            unflushed = false;
            out.flush();
          } else if (next != null) {
            byte[] event = event(next);
            next = null;
            write(event);
          } else {
            return;
          }
        }
      } catch (IOException | IllegalStateException e) {
        onError(e);
      }
    }

    /** A caller with too much unread misses the event. */
    private void write(byte[] event) throws IOException {
      unflushed = true;
      if (account.hold(event, event.length)) {
        unread = event;
        out.write(event);
      }
    }

    private synchronized void dropUnread() {
      if (unread != null) {
        account.drop(unread, unread.length);
        unread = null;
      }
    }

    @Override
    public void onError(Throwable cause) {
      gone.complete(true);
      dropUnread();
    }
  }
}
