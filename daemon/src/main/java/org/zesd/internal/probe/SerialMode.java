package org.zesd.internal.probe;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Reply;

/**
 * After a crash, devices take turns and announce each one, so that the next crash has a culprit.
 */
final class SerialMode {
  /** A call that takes longer loses its turn, so that a hang still holds up no other device. */
  private static final long LONGEST_NANOS = Duration.ofSeconds(1).toNanos();

  private final PrivateStream stream;
  private volatile boolean serial;
  private @Nullable Call current;
  private long since;

  SerialMode(PrivateStream stream) {
    this.stream = stream;
  }

  void setSerial(boolean on) {
    serial = on;
  }

  /** Returns whether the call has taken a turn, which it must then {@link #end}. */
  boolean begin(Call call) throws InterruptedException {
    boolean needed = serial;
    if (needed) {
      take(call);
    }
    return needed;
  }

  private synchronized void take(Call call) throws InterruptedException {
    while (current != null && System.nanoTime() - since < LONGEST_NANOS) {
      TimeUnit.NANOSECONDS.timedWait(this, LONGEST_NANOS - (System.nanoTime() - since));
    }
    current = call;
    since = System.nanoTime();
    stream.send(new Reply.Calling(call));
  }

  synchronized void end(Call call) {
    if (call.equals(current)) {
      current = null;
      stream.send(new Reply.Calling(null));
      notifyAll();
    }
  }
}
