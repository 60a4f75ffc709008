package org.zesd.internal.server.sampler;

import java.time.Duration;
import org.zesd.internal.model.DeviceSnapshot;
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

  /** A stalled machine can delay a look this long at any period. */
  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(3);

  private final String id;
  private final Schedule schedule;
  private final Interest interest;
  private final Idleness idleness;
  private long awakeUntilNanos;
  private long roundNanos;
  private boolean isNew = true;
  private boolean dozes;

  /** It dozes, or has answered no round since it did. */
  private boolean isBehind;

  private long answerNanos;
  private long roundAnswerNanos;
  private long lapseEndNanos;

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
    isBehind |= dozes;
    boolean begins =
        isNew
            || wasRoused
            || period().equals(schedule.interval())
            || tick - roundNanos >= period().toNanos() - schedule.interval().toNanos() / 2;
    isNew = false;
    roundNanos = begins ? tick : roundNanos;
    return begins;
  }

  /**
   * Whether it dozes, and has got work, a caller for whom its readings were too old, or a gap to
   * end.
   */
  boolean isRoused() {
    return dozes
        && (isInUse()
            || lapseEndNanos > Math.max(roundNanos, roundAnswerNanos)
            || interest.hasAskedSince(roundNanos + schedule.interval().toNanos()));
  }

  /** Takes each answer for a domain that has every period, and for a look. */
  void noteAnswer(long nanos, boolean isOfARound) {
    lapseEndNanos = overdueNanos(nanos) > 0 ? nanos : lapseEndNanos;
    answerNanos = nanos;
    if (isOfARound) {
      roundAnswerNanos = nanos;
      isBehind = dozes;
    }
  }

  /** For how long a look at a dozing card has been missing; negative while they come. */
  long overdueNanos(long now) {
    return isBehind ? now - answerNanos - patienceNanos() : -1;
  }

  private long patienceNanos() {
    return Math.max(
        TrackedDomain.PERIODS_UNTIL_STALE * schedule.interval().toNanos(),
        LEAST_PATIENCE.toNanos());
  }

  /**
   * The longest time that a domain's next sample stands for. A doze stretches it only while
   * watched.
   */
  double longestSeconds(TrackedDomain tracked) {
    boolean hasLapsed =
        tracked.newest().domain().cadence() == 1 && lapseEndNanos > tracked.newest().nanos();
    return (double) (hasLapsed ? patienceNanos() : tracked.freshNanos()) / 1e9;
  }

  DeviceSnapshot.Rest rest(boolean lacksDetails) {
    return new DeviceSnapshot.Rest(isBehind, roundAnswerNanos, lacksDetails);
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
