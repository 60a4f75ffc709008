package org.zesd.internal.server.energy;

import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.totals.PartTotals;

/** The wait for samples from after a time. It is over when no later snapshot can tell more. */
public record SampleWait(Snapshot snapshot, long wanted) {
  /** Long enough for a probe to be replaced. */
  private static final Duration RESTART = Duration.ofSeconds(5);

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(70);
  private static final int PERIODS = 3;

  public boolean isOverForEnergy(List<Target> targets) {
    return knows(targets, this::awaitsEnergy);
  }

  /** {@code askForErrors} is run if the error counts are older than the time. */
  public boolean isOverForReport(List<Target> targets, Runnable askForErrors) {
    if (targets.stream().anyMatch(this::awaitsErrors)) {
      askForErrors.run();
    }
    return knows(
        targets, target -> awaitsEnergy(target) || awaitsGauges(target) || awaitsErrors(target));
  }

  private boolean knows(List<Target> targets, Predicate<Target> awaits) {
    long waited = snapshot.nanos() - wanted;
    return waited >= LONGEST_WAIT.toNanos() || (waited >= 0 && targets.stream().noneMatch(awaits));
  }

  private boolean awaitsEnergy(Target target) {
    return target
        .energy()
        .filter(total -> awaits(target, Reading.ENERGY, total.newest().nanos()))
        .isPresent();
  }

  private boolean awaitsGauges(Target target) {
    return target.totals().stream()
        .flatMap(totals -> totals.gauges().entrySet().stream())
        .anyMatch(
            gauge -> awaits(target, gauge.getKey().reading(), gauge.getValue().newest().nanos()));
  }

  private boolean awaits(Target target, Reading reading, long newest) {
    Reason reason = target.get(reading).reason();
    Duration limit = target.device().period().multipliedBy(PERIODS);
    if (reason == null || reason == Reason.STALE || reason == Reason.WARMING_UP) {
      limit = limit.plus(RESTART);
    } else if (reason != Reason.FAILED && reason != Reason.ASLEEP) {
      return false;
    }
    return newest - wanted < 0 && snapshot.nanos() - newest < limit.toNanos();
  }

  private boolean awaitsErrors(Target target) {
    return target.get(Reading.UNCORRECTABLE_ERRORS).isPresent()
        && snapshot.nanos() - wanted < target.device().period().multipliedBy(PERIODS).toNanos()
        && target
            .totals()
            .map(PartTotals::errors)
            .filter(errors -> errors.newestNanos() - wanted < 0)
            .isPresent();
  }
}
