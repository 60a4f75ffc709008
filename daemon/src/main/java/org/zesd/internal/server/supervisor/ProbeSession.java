package org.zesd.internal.server.supervisor;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Frames;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;

/** The conversation with one probe. */
public interface ProbeSession extends AutoCloseable {
  Duration INIT_LIMIT = Duration.ofSeconds(20);

  /** Starts a new probe each time. */
  interface Opener {
    ProbeSession open() throws IOException;
  }

  /** A request to a dead probe is dropped: {@link #receive} reports the death. */
  void send(Request request);

  /** The next reply other than samples, or nothing if none comes in time. */
  <T extends Reply> Optional<T> receive(Class<T> kind, Duration limit)
      throws ProbeEndedException, InterruptedException;

  void onSamples(Consumer<Reply.Samples> consumer);

  /** The call that the probe said it was making, and has not said is over. */
  Optional<Call> announced();

  boolean hasBeenInACallFor(Duration time);

  boolean isGone();

  /** 0 until it has greeted. */
  long pid();

  @Override
  void close();

  /** Sends the first request, and checks that the probe has the same frames as we. */
  default Reply.Hello greet(Request first) throws ProbeEndedException, InterruptedException {
    send(first);
    Reply.Hello hello = expect(Reply.Hello.class, INIT_LIMIT);
    if (!hello.version().equals(Frames.VERSION)) {
      throw new ProbeEndedException(
          "the probe is version %s, and the server %s; restart zesd"
              .formatted(hello.version(), Frames.VERSION));
    }
    return hello;
  }

  default <T extends Reply> T expect(Class<T> kind, Duration limit)
      throws ProbeEndedException, InterruptedException {
    return receive(kind, limit).orElseThrow(() -> ProbeEndedException.silent(limit));
  }
}
