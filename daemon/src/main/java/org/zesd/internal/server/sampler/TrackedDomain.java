package org.zesd.internal.server.sampler;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.os.Clock;

/** The newest samples of one domain of one device, and when the next are due. */
final class TrackedDomain {
  static final int PERIODS_UNTIL_STALE = 3;
  private static final int PERIODS_UNTIL_RETRY = 10;

  private final Quarantine quarantine;
  private DomainSamples newest;
  private boolean lost;

  /** Whether a domain that is read rarely has failed, and so is asked again sooner. */
  private boolean failed;

  private long askedNanos;
  private boolean dueAtOnce = true;

  /** After a rest a rate takes two reads, and until then nothing of the domain is shown. */
  private int readsUntilCurrent;

  private long restedNanos;
  private boolean hasRestingParts;

  /** When the oldest request that has no answer makes the samples stale, however rare the turns. */
  private @Nullable Long answerDueNanos;

  /** The longest period that has applied since the newest samples, by which their age is judged. */
  private long longestPeriod;

  TrackedDomain(Domain domain, Clock clock) {
    quarantine = new Quarantine(clock);
    newest = new DomainSamples(domain, clock.nanos(), List.of(), Reason.WARMING_UP);
  }

  DomainSamples newest() {
    return newest;
  }

  boolean isLost() {
    return lost;
  }

  /** Whether it is read often, and so tells how the device is now. */
  boolean isPulse() {
    Domain domain = newest.domain();
    return domain.isFrequent()
        && domain.lane() == Domain.Lane.DEVICE
        && quarantine.offence().isEmpty();
  }

  /** Whether it is read more often than the other or, if as often, has answered later. */
  boolean tellsMoreThan(TrackedDomain other, long now) {
    int rarer = newest.domain().cadence() - other.newest.domain().cadence();
    return rarer < 0 || (rarer == 0 && overdueNanos(now) < other.overdueNanos(now));
  }

  Quarantine quarantine() {
    return quarantine;
  }

  void askAtOnce() {
    dueAtOnce = true;
  }

  /** Nobody wants it at this tick. Each new probe still reads it once, to show what there is. */
  boolean rests(long tick) {
    if (!dueAtOnce) {
      readsUntilCurrent = 2;
      restedNanos = tick;
    }
    return !dueAtOnce;
  }

  /** Its card is read no more often than this for now, so its samples may be that much older. */
  void allow(long period) {
    longestPeriod = longestPeriod == 0 ? 0 : Math.max(longestPeriod, period);
  }

  /** Whether to ask at this tick. */
  boolean ask(long tick, long interval, boolean wantsDetails) {
    if (quarantine.isSetAside()) {
      dueAtOnce = true;
      return false;
    }
    int cadence = newest.domain().cadence();
    long period = newest.domain().periodNanos(interval);
    long patience = PERIODS_UNTIL_STALE * period;
    longestPeriod = Math.max(longestPeriod, period);
    if (newest.otherwise() == Reason.ASLEEP
        || (lost && isPulse())
        || readsUntilCurrent > 0
        || (wantsDetails && hasRestingParts)) {
      period = interval;
    } else if (failed || (lost && cadence > PERIODS_UNTIL_RETRY)) {
      period = PERIODS_UNTIL_RETRY * interval;
    }
    if (!dueAtOnce && tick - askedNanos < period - interval / 2) {
      return false;
    }
    dueAtOnce = false;
    askedNanos = tick;
    answerDueNanos = Objects.requireNonNullElse(answerDueNanos, tick + patience);
    return true;
  }

  /** Whether it shows a reading as resting, which a few more reads would bring. */
  boolean lacksDetails(long now) {
    return (hasRestingParts || (readsUntilCurrent > 0 && current().mentions(Reason.RESTING)))
        && quarantine.offence().isEmpty()
        && overdueNanos(now) <= 0;
  }

  /** The newest samples, less those that a rest has made old. */
  DomainSamples current() {
    return readsUntilCurrent > 0 ? newest.resting() : newest;
  }

  void accept(DomainSamples samples, long period) {
    // If nothing could be listed, the parts that were known stay, each with the reason.
    boolean nothing = samples.samples().isEmpty() && samples.otherwise() != Reason.UNSUPPORTED;
    newest =
        nothing
            ? new DomainSamples(
                samples.domain(),
                samples.nanos(),
                newest.withdrawn(samples.otherwise()).samples(),
                samples.otherwise())
            : samples;
    lost = newest.mentions(Reason.LOST);
    hasRestingParts = newest.mentions(Reason.RESTING);
    answerDueNanos = null;
    failed = newest.domain().cadence() > PERIODS_UNTIL_RETRY && newest.mentions(Reason.FAILED);
    longestPeriod = period;
    readsUntilCurrent = Math.max(0, readsUntilCurrent - 1);
    if (!nothing || samples.otherwise() != Reason.ASLEEP) {
      quarantine.clear();
    }
  }

  long freshNanos() {
    return PERIODS_UNTIL_STALE * longestPeriod;
  }

  /** For how long the samples have been stale; negative while they are fresh. */
  long overdueNanos(long now) {
    long since = readsUntilCurrent > 0 ? Math.max(restedNanos, newest.nanos()) : newest.nanos();
    long overdue = longestPeriod == 0 ? -1 : now - since - freshNanos();
    return answerDueNanos == null ? overdue : Math.max(overdue, now - answerDueNanos);
  }
}
