package org.zesd.internal.os;

import java.time.Duration;

/** A clock for one thread, which runs only while a test moves the time on. */
public final class SteppedClock implements Clock {
  private long now;
  private Long wakeAt;

  @Override
  public synchronized long nanos() {
    return now;
  }

  @Override
  public synchronized void sleep(Duration time) throws InterruptedException {
    wakeAt = now + time.toNanos();
    notifyAll();
    while (wakeAt != null) {
      wait();
    }
  }

  /** Returns when the thread has done all that falls in that time, and sleeps again. */
  public synchronized void advance(Duration time) throws InterruptedException {
    long end = now + time.toNanos();
    while (wakeAt == null || wakeAt <= end) {
      if (wakeAt != null) {
        now = wakeAt;
        wakeAt = null;
        notifyAll();
      }
      wait();
    }
    now = end;
  }
}
