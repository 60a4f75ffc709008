package org.zesd.internal.server.history;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The one thread that touches the history's files, so that a disk that hangs holds up no other. */
final class Disk {
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  /** Work on the files. */
  interface Work<T> {
    T run() throws IOException;
  }

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          work -> {
            Thread own = new Thread(work, "history");
            own.setDaemon(true);
            return own;
          });
  private volatile @Nullable Long busySinceNanos;

  void repeat(Duration first, Duration period, Work<?> work) {
    var unused =
        thread.scheduleAtFixedRate(
            () -> new FutureTask<>(() -> timed(work)).run(),
            first.toMillis(),
            period.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  <T> T call(Work<T> work) throws IOException {
    return call(work, PATIENCE);
  }

  <T> T call(Work<T> work, Duration limit) throws IOException {
    if (hasHungFor(PATIENCE)) {
      throw new IOException("the disk does not answer");
    }
    Future<T> result = thread.submit(() -> timed(work));
    try {
      return result.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } catch (TimeoutException e) {
      throw new IOException("the disk does not answer", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      result.cancel(false);
    }
  }

  boolean hasHungFor(Duration time) {
    Long since = busySinceNanos;
    return since != null && System.nanoTime() - since > time.toNanos();
  }

  private <T> T timed(Work<T> work) throws IOException {
    busySinceNanos = System.nanoTime();
    try {
      return work.run();
    } finally {
      busySinceNanos = null;
    }
  }
}
