package org.zesd.internal.os;

import java.time.Duration;

/** The time that supervision and sampling go by, so that a test can drive it. */
public interface Clock {
  Clock SYSTEM =
      new Clock() {
        @Override
        public long nanos() {
          return System.nanoTime();
        }

        @Override
        public void sleep(Duration time) throws InterruptedException {
          Thread.sleep(time.toMillis());
        }
      };

  /** On the monotonic clock. */
  long nanos();

  void sleep(Duration time) throws InterruptedException;

  default boolean hasReached(long nanos) {
    return nanos() - nanos >= 0;
  }

  default long after(Duration time) {
    return nanos() + time.toNanos();
  }
}
