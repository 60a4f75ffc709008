package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.zesd.internal.os.Clock;

/** What callers and jobs have lately wanted, which decides what may rest. */
final class Interest {
  /** So that a program that asks every few minutes never has to wait. */
  private static final int PERIODS_OF_DETAILS = 600;

  /** The first reads show which details a card has, and whether its counters can be trusted. */
  private static final int PERIODS_AT_THE_START = 60;

  /** At longer periods the details cost little, and waiting for them would take long. */
  private static final Duration LONGEST_PERIOD_WITH_REST = Duration.ofSeconds(1);

  private final Clock clock;
  private final Duration interval;
  private long askedNanos;
  private long awakeUntilNanos;
  private long detailsUntilNanos;
  private Map<String, Long> heldSince = Map.of();

  Interest(Duration interval, Clock clock) {
    this.clock = clock;
    this.interval = interval;
    askedNanos = clock.nanos();
    awakeUntilNanos = askedNanos;
    detailsUntilNanos = clock.after(interval.multipliedBy(PERIODS_AT_THE_START));
  }

  /** Somebody wants current readings now, and for that much longer. */
  void ask(Duration awake, boolean details) {
    askedNanos = clock.nanos();
    awakeUntilNanos = Math.max(awakeUntilNanos, askedNanos + awake.toNanos());
    if (details) {
      detailsUntilNanos = askedNanos + PERIODS_OF_DETAILS * interval.toNanos();
    }
  }

  /** Takes the ids of the cards that jobs hold, each with the start of its first. */
  void hold(Map<String, Long> starts) {
    heldSince = starts;
  }

  Optional<Long> heldSince(String id) {
    return Optional.ofNullable(heldSince.get(id));
  }

  boolean keepsAwake() {
    return !clock.hasReached(awakeUntilNanos);
  }

  boolean hasAskedSince(long nanos) {
    return askedNanos - nanos > 0;
  }

  boolean wantsDetails() {
    return interval.compareTo(LONGEST_PERIOD_WITH_REST) > 0 || !clock.hasReached(detailsUntilNanos);
  }
}
