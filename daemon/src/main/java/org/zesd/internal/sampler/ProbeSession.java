package org.zesd.internal.sampler;

import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.Installation;
import org.zesd.internal.Threads;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;

/** The conversation with one probe. Samples go straight to a listener; other replies are queued. */
final class ProbeSession implements AutoCloseable {
  static final Duration INIT_LIMIT = Duration.ofSeconds(20);
  private static final int MAX_QUEUED = 1024;

  private final ProbeLink link;

  /** An empty element marks the end of the stream. */
  private final BlockingQueue<Optional<Reply>> replies = new LinkedBlockingQueue<>(MAX_QUEUED);

  private volatile Consumer<Reply.Samples> listener = samples -> {};
  private volatile @Nullable String nonsense;

  ProbeSession(ProbeLink link) {
    this.link = link;
    Threads.start("probe-reader", this::readAll);
  }

  /** Sends the first request, and checks that the probe is of our own release. */
  Reply.Hello greet(Request first) throws ProbeEndedException, InterruptedException {
    send(first);
    Reply.Hello hello = expect(Reply.Hello.class, INIT_LIMIT);
    if (!hello.version().equals(Installation.version())) {
      throw new ProbeEndedException("the probe is version " + hello.version() + "; restart zesd");
    }
    return hello;
  }

  void onSamples(Consumer<Reply.Samples> consumer) {
    listener = consumer;
  }

  /** A request to a dead probe is dropped: {@link #receive} reports the death. */
  synchronized void send(Request request) {
    try {
      request.writeTo(link.requests());
    } catch (IOException e) {
      replies.offer(Optional.empty());
    }
  }

  /** The next reply other than samples, or nothing if none comes in time. */
  Optional<Reply> receive(Duration limit) throws ProbeEndedException, InterruptedException {
    Optional<Reply> reply = replies.poll(limit.toNanos(), TimeUnit.NANOSECONDS);
    if (reply == null) {
      return Optional.empty();
    } else if (reply.isEmpty()) {
      String end = link.end();
      throw new ProbeEndedException(
          nonsense == null ? "the probe " + end : "the probe sent " + nonsense);
    }
    return reply;
  }

  <T extends Reply> T expect(Class<T> kind, Duration limit)
      throws ProbeEndedException, InterruptedException {
    Reply reply =
        receive(limit)
            .orElseThrow(
                () -> new ProbeEndedException("no answer within " + limit.toSeconds() + " s"));
    if (!kind.isInstance(reply)) {
      throw new ProbeEndedException("the probe answered out of turn");
    }
    return kind.cast(reply);
  }

  private void readAll() {
    try {
      while (true) {
        Reply reply = Reply.readFrom(link.replies());
        if (reply instanceof Reply.Samples samples) {
          listener.accept(samples);
        } else if (replies.remainingCapacity() > 1) {
          replies.add(Optional.of(reply));
        } else {
          throw new ProtocolException("too many replies");
        }
      }
    } catch (ProtocolException e) {
      nonsense = e.getMessage();
    } catch (IOException e) {
      // The stream has ended, and the link knows how.
    } finally {
      replies.offer(Optional.empty());
    }
  }

  @Override
  public void close() {
    listener = samples -> {};
    link.end();
  }
}
