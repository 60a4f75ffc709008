package org.zesd.internal.server.sampler;

import java.time.Duration;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;

/**
 * How often one card is read. One that has long been idle, and that nobody watches, dozes: it is
 * read rarely, or when somebody asks, so that the kernel can suspend it.
 */
final class Pace {
  private static final Duration IDLE_UNTIL_DOZING = Duration.ofMinutes(1);
  private static final Duration DOZING_PERIOD = Duration.ofSeconds(15);

  private final String id;
  private final Schedule schedule;
  private final Interest interest;
  private final Idleness idleness;
  private long awakeUntilNanos;
  private long roundNanos;
  private boolean isNew = true;
  private boolean dozes;

  Pace(String id, Schedule schedule, Interest interest, Idleness idleness) {
    this.id = id;
    this.schedule = schedule;
    this.interest = interest;
    this.idleness = idleness;
  }

  /** A new probe reads everything at once. */
  void newProbe() {
    isNew = true;
  }

  void learn(DomainSamples engines) {
    // A resting card has no figure once it has begun to wake.
    if (dozes && !engines.get(Reading.UTILIZATION, Part.CARD).isPresent()) {
      stayAwake(engines.nanos());
    }
  }

  private void stayAwake(long now) {
    awakeUntilNanos = now + IDLE_UNTIL_DOZING.toNanos();
  }

  /** Whether the card is read at this tick. {@code lacksDetails} if some are wanted and missing. */
  boolean beginsARound(long tick, boolean lacksDetails) {
    if (awakeUntilNanos == 0 || !idleness.wasIdleLast() || interest.isHeld(id)) {
      stayAwake(tick);
    }
    boolean wasAsked = isAsked();
    dozes =
        schedule.idleInterval() == null
            && schedule.interval().compareTo(DOZING_PERIOD) < 0
            && tick - awakeUntilNanos >= 0
            && !interest.keepsAwake()
            && !lacksDetails;
    boolean begins =
        isNew
            || wasAsked
            || period().equals(schedule.interval())
            || tick - roundNanos >= period().toNanos() - schedule.interval().toNanos() / 2;
    isNew = false;
    roundNanos = begins ? tick : roundNanos;
    return begins;
  }

  /** Whether it dozes, and somebody has asked when its readings were over a period old. */
  boolean isAsked() {
    return dozes && interest.hasAskedSince(roundNanos + schedule.interval().toNanos());
  }

  boolean dozes() {
    return dozes;
  }

  Duration period() {
    Duration chosen = schedule.idleInterval();
    if (chosen != null && idleness.isIdle()) {
      return chosen;
    }
    return dozes ? DOZING_PERIOD : schedule.interval();
  }
}
