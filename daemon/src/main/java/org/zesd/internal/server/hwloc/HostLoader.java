package org.zesd.internal.server.hwloc;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Backoff;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Threads;
import org.zesd.topology.Host;

/** Reads the host in the background, again and again until that works. */
public final class HostLoader {
  /** How long the first snapshot waits, so that being ready nearly always includes the XML. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  private final CountDownLatch firstTry = new CountDownLatch(1);
  private volatile @Nullable Host host;
  private volatile String whyNone = "lstopo-no-graphics is still running";

  /** Starts at once. {@code source} throws a {@link Failure} if it has no host. */
  public HostLoader(Supplier<Host> source, boolean showSerials) {
    Threads.start("host", () -> load(source, showSerials));
  }

  private void load(Supplier<Host> source, boolean showSerials) {
    Backoff backoff = new Backoff(Duration.ofSeconds(2), Duration.ofMinutes(5));
    try {
      while (!tryOnce(source, showSerials)) {
        Thread.sleep(backoff.next().toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean tryOnce(Supplier<Host> source, boolean showSerials) {
    try {
      host = showSerials ? source.get() : source.get().withoutSerials();
      return true;
    } catch (Failure e) {
      whyNone = String.valueOf(e.getMessage());
      return false;
    } finally {
      firstTry.countDown();
    }
  }

  Optional<Host> host() throws InterruptedException {
    if (!firstTry.await(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
      firstTry.countDown();
    }
    return Optional.ofNullable(host);
  }

  String whyNone() {
    return whyNone;
  }
}
