package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.zesd.internal.os.Threads;

/** Reads the energy counters when a measurement begins or ends, at a rate that nobody can raise. */
final class RegionReads {
  private static final long GAP_NANOS = Duration.ofMillis(80).toNanos();

  private Runnable read = () -> {};
  private boolean isDue;
  private boolean hasThread;
  private long lastNanos = System.nanoTime();
  private long untilNanos = lastNanos;

  synchronized void serveWith(Runnable newRead) {
    read = newRead;
  }

  /** One read as soon as the rate allows, and more until there is one after that time. */
  synchronized void ask(Duration more) {
    isDue = true;
    untilNanos = Math.max(untilNanos, System.nanoTime() + more.toNanos());
    notifyAll();
    if (!hasThread) {
      hasThread = true;
      Threads.start("regions", this::run);
    }
  }

  private void run() {
    try {
      while (true) {
        awaitDue().run();
        TimeUnit.NANOSECONDS.sleep(GAP_NANOS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized Runnable awaitDue() throws InterruptedException {
    while (!isDue && lastNanos >= untilNanos) {
      wait();
    }
    isDue = false;
    lastNanos = System.nanoTime();
    return read;
  }
}
