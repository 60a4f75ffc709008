package org.zesd.internal.server.supervisor;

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
import org.zesd.internal.os.Threads;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;
import org.zesd.internal.wire.SampleCodec;

/**
 * A session over a stream of frames. Samples go straight to a listener; other replies are queued.
 */
final class FramedSession implements ProbeSession {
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

  FramedSession(ProbeLink link) {
    this.link = link;
    this.requests = link.requests();
    this.reader = Threads.start("probe-reader", this::readAll);
  }

  @Override
  public long pid() {
    return pid;
  }

  @Override
  public void onSamples(Consumer<Reply.Samples> consumer) {
    listener = consumer;
  }

  @Override
  public Optional<Call> announced() {
    return Optional.ofNullable(announced);
  }

  @Override
  public boolean hasBeenInACallFor(Duration time) {
    return announced != null && System.nanoTime() - announcedNanos > time.toNanos();
  }

  @Override
  public synchronized void send(Request request) {
    try {
      request.writeTo(requests);
    } catch (IOException e) {
      link.stop();
    }
  }

  @Override
  public <T extends Reply> Optional<T> receive(Class<T> kind, Duration limit)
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

  private void readAll() {
    String nonsense = null;
    SampleCodec codec = new SampleCodec();
    InputStream in = link.replies();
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
      pid = reply instanceof Reply.Hello hello ? hello.pid() : pid;
      replies.add(Optional.of(reply));
    } else {
      throw new ProtocolException("too many replies");
    }
  }

  @Override
  public boolean isGone() {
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
