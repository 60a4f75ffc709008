package org.zesd.internal.cli;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Text;

/** Asks the daemon at a steady pace, and goes on through a restart of it. */
final class Polling {
  private final long periodNanos;
  private long next = System.nanoTime();
  private boolean isAway;

  Polling(Duration period) {
    periodNanos = period.toNanos();
  }

  /** Waits for the next turn. Empty if there is no answer, which is said once for each outage. */
  <T> Optional<T> next(Supplier<T> question) {
    next = Math.max(next + periodNanos, System.nanoTime());
    while (next - System.nanoTime() > 0) {
      LockSupport.parkNanos(next - System.nanoTime());
    }
    try {
      T answer = question.get();
      isAway = false;
      return Optional.of(answer);
    } catch (Failure failure) {
      if (!isAway) {
        System.err.println("zesd: " + Text.printable(failure.what()) + "; trying again");
      }
      isAway = true;
      return Optional.empty();
    }
  }
}
