package org.zesd.internal.sampler;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.Installation;
import org.zesd.internal.Threads;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;
import org.zesd.internal.wire.SampleCodec;

/** The conversation with one probe. Samples go straight to a listener; other replies are queued. */
final class ProbeSession implements AutoCloseable {
  static final Duration INIT_LIMIT = Duration.ofSeconds(20);
  private static final Duration DYING_LIMIT = Duration.ofMillis(700);
  private static final int MAX_QUEUED = 16;

  private final ProbeLink link;
  private final OutputStream requests;
  private final Thread reader;

  /** An empty element marks the end of the stream. */
  private final BlockingQueue<Optional<Reply>> replies = new LinkedBlockingQueue<>();

  private volatile Consumer<Reply.Samples> listener = samples -> {};
  private volatile @Nullable Call announced;
  private volatile long announcedNanos;
  private volatile String ending = "the probe would not die";
  private volatile boolean closed;
  private volatile long pid;

  ProbeSession(ProbeLink link) {
    this.link = link;
    this.requests = link.requests();
    this.reader = Threads.start("probe-reader", this::readAll);
  }

  /** Sends the first request, and checks that the probe is of our own release. */
  Reply.Hello greet(Request first) throws ProbeEndedException, InterruptedException {
    send(first);
    Reply.Hello hello = expect(Reply.Hello.class, INIT_LIMIT);
    if (!hello.version().equals(Installation.version())) {
      throw new ProbeEndedException("the probe is version " + hello.version() + "; restart zesd");
    }
    pid = hello.pid();
    return hello;
  }

  long pid() {
    return pid;
  }

  void onSamples(Consumer<Reply.Samples> consumer) {
    listener = consumer;
  }

  /** The call that the probe said it was making, and has not said is over. */
  Optional<Call> announced() {
    return Optional.ofNullable(announced);
  }

  boolean hasBeenInACallFor(Duration time) {
    return announced != null && System.nanoTime() - announcedNanos > time.toNanos();
  }

  /** A request to a dead probe is dropped: {@link #receive} reports the death. */
  synchronized void send(Request request) {
    try {
      request.writeTo(requests);
    } catch (IOException e) {
      link.stop();
    }
  }

  /** The next reply other than samples, or nothing if none comes in time. */
  <T extends Reply> Optional<T> receive(Class<T> kind, Duration limit)
      throws ProbeEndedException, InterruptedException {
    Optional<Reply> reply = replies.poll(limit.toNanos(), TimeUnit.NANOSECONDS);
    if (reply == null) {
      return Optional.empty();
    } else if (reply.isEmpty()) {
      throw new ProbeEndedException(ending);
    } else if (!kind.isInstance(reply.get())) {
      throw new ProbeEndedException("the probe answered out of turn");
    }
    return reply.map(kind::cast);
  }

  <T extends Reply> T expect(Class<T> kind, Duration limit)
      throws ProbeEndedException, InterruptedException {
    return receive(kind, limit).orElseThrow(() -> ProbeEndedException.silent(limit));
  }

  private void readAll() {
    String nonsense = null;
    SampleCodec codec = new SampleCodec();
    InputStream in = new BufferedInputStream(link.replies());
    try {
      while (true) {
        dispatch(Reply.readFrom(in, codec));
      }
    } catch (ProtocolException e) {
      nonsense = "sent " + e.getMessage();
    } catch (IOException e) {
      // The stream has ended, and the link knows how.
    }
    link.stop();
    String how = link.release();
    ending = "the probe " + Objects.requireNonNullElse(nonsense, how);
    replies.add(Optional.empty());
  }

  private void dispatch(Reply reply) throws ProtocolException {
    if (reply instanceof Reply.Samples samples) {
      listener.accept(samples);
    } else if (reply instanceof Reply.Calling calling) {
      announcedNanos = System.nanoTime();
      announced = calling.call();
    } else if (replies.size() < MAX_QUEUED) {
      replies.add(Optional.of(reply));
    } else {
      throw new ProtocolException("too many replies");
    }
  }

  boolean isGone() {
    return !reader.isAlive();
  }

  /** Whether it has outlived being ended, as a process does that is stuck inside the kernel. */
  boolean isUndead() {
    return closed && !isGone();
  }

  void stop() {
    listener = samples -> {};
    link.stop();
  }

  @Override
  public void close() {
    stop();
    try {
      reader.join(DYING_LIMIT.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    closed = true;
  }
}
