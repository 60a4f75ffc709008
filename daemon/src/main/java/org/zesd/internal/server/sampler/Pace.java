package org.zesd.internal.server.sampler;

import java.time.Duration;
import org.zesd.internal.model.readings.Domain;

/**
 * How often one card is read. One that has long been idle, and that nobody watches, dozes: only its
 * load is looked at in each period, and the rest is read rarely or when somebody asks.
 */
final class Pace {
  private static final Duration IDLE_UNTIL_DOZING = Duration.ofMinutes(1);
  private static final Duration DOZING_PERIOD = Duration.ofSeconds(15);

  /** After a round it is not touched at all. xe suspends a card after one second of that. */
  private static final Duration QUIET = Duration.ofMillis(2500);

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

  private boolean isInUse() {
    return !idleness.wasIdleLast() || interest.heldSince(id).isPresent();
  }

  /**
   * The bits of what may be read at this tick. An idle card reads everything in one go, so that it
   * has quiet in between.
   *
   * @param lacksDetails whether some are wanted and missing
   */
  int allowedAt(long tick, boolean lacksDetails) {
    if (beginsARound(tick, lacksDetails)) {
      return ~Domain.SLEEP.bit();
    }
    int load = tick - roundNanos < QUIET.toNanos() ? 0 : Domain.ENGINES.bit();
    return dozes ? Domain.SLEEP.bit() | load : 0;
  }

  private boolean beginsARound(long tick, boolean lacksDetails) {
    if (isInUse()) {
      awakeUntilNanos = tick + IDLE_UNTIL_DOZING.toNanos();
    }
    boolean wasRoused = isRoused();
    dozes =
        schedule.idleInterval() == null
            && schedule.interval().compareTo(DOZING_PERIOD) < 0
            && tick - awakeUntilNanos >= 0
            && !interest.keepsAwake()
            && !lacksDetails;
    boolean begins =
        isNew
            || wasRoused
            || period().equals(schedule.interval())
            || tick - roundNanos >= period().toNanos() - schedule.interval().toNanos() / 2;
    isNew = false;
    roundNanos = begins ? tick : roundNanos;
    return begins;
  }

  /** Whether it dozes, and has got work, or a caller for whom its readings were too old. */
  boolean isRoused() {
    return dozes
        && (isInUse() || interest.hasAskedSince(roundNanos + schedule.interval().toNanos()));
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
