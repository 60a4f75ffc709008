package org.zesd.internal.server.rest;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.os.ProcessStatus;
import org.zesd.internal.server.http.Refusal;

/** The processes that a private daemon serves, and lives for. */
public final class Callers {
  /** Long enough for the next command that somebody types. */
  private static final Duration LINGER = Duration.ofSeconds(20);

  /** Without a GPU, the next command should find whatever has been mended. */
  private static final Duration LINGER_IN_VAIN = Duration.ofSeconds(2);

  private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(3);
  private static final List<Reading> RATES = List.of(Reading.POWER_DRAW, Reading.UTILIZATION);

  private final LongSupplier clock;
  private final Set<String> pids = new HashSet<>();
  private long endNanos;
  private @Nullable Long warmNanos;
  private boolean hasEnded;

  public Callers(LongSupplier clock) {
    this.clock = clock;
    this.endNanos = after(LINGER);
  }

  /** Takes a caller on, once there is a sample to show. */
  synchronized void admit(String pid, Snapshot node) {
    if (!pid.matches("[0-9]{1,9}")) {
      throw new Refusal(400, "the body must be the id of a process");
    } else if (hasEnded) {
      throw new Refusal(503, "this private daemon is ending");
    }
    boolean isInVain = node.ready() && node.devices().isEmpty();
    endNanos = after(isInVain ? LINGER_IN_VAIN : LINGER);
    if (isInVain) {
      throw new Refusal(409, NodeTable.whyNoDevices(node));
    } else if (!isWarm(node)) {
      throw new Refusal(503, "zesd is taking its first samples");
    }
    pids.add(pid);
  }

  private boolean isWarm(Snapshot node) {
    if (!node.ready()) {
      return false;
    }
    warmNanos = warmNanos == null ? after(LONGEST_WARM_UP) : warmNanos;
    return hasReached(warmNanos)
        || node.devices().stream()
            .flatMap(device -> RATES.stream().map(Target.of(device)::get))
            .noneMatch(sample -> sample.reason() == Reason.WARMING_UP);
  }

  /** Once this is true, no caller is taken on. */
  public synchronized boolean haveAllGone() {
    pids.removeIf(
        pid -> ProcessStatus.of(pid).getOrDefault("State", List.of("Z")).get(0).startsWith("Z"));
    endNanos = pids.isEmpty() ? endNanos : after(LINGER);
    hasEnded |= hasReached(endNanos);
    return hasEnded;
  }

  private long after(Duration time) {
    return clock.getAsLong() + time.toNanos();
  }

  private boolean hasReached(long nanos) {
    return clock.getAsLong() - nanos >= 0;
  }
}
