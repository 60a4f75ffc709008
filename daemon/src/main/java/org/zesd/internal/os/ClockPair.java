package org.zesd.internal.os;

import java.time.Duration;
import java.time.Instant;

/** The wall clock and the monotonic one at the same moment, which relates the two. */
public record ClockPair(Instant wall, long nanos) {
  private static final long CLOSE_ENOUGH_NANOS = 100_000;
  private static final int MAX_TRIES = 10;

  /** A thread that loses the CPU between the two would shift a time by milliseconds. */
  public static ClockPair now() {
    for (int tries = 1; ; tries++) {
      long before = System.nanoTime();
      Instant wall = Instant.now();
      if (System.nanoTime() - before <= CLOSE_ENOUGH_NANOS || tries == MAX_TRIES) {
        return new ClockPair(wall, before);
      }
    }
  }

  public long nanosAt(Instant time) {
    return nanos - Duration.between(time, wall).toNanos();
  }

  public Instant wallAt(long time) {
    return wall.minusNanos(nanos - time);
  }
}
