package org.zesd.internal.server.energy;

import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.model.totals.Gauge;
import org.zesd.internal.model.totals.PartTotals;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.Text;
import org.zesd.internal.report.Mark;
import org.zesd.internal.report.MarkedTotal;
import org.zesd.internal.report.Source;

/** Notes the totals at a time, so that a report can start there however long it runs. */
public final class Marks {
  private final Snapshot snapshot;
  private final TotalsHistory history;

  public Marks(Snapshot snapshot, TotalsHistory history) {
    this.snapshot = snapshot;
    this.history = history;
  }

  /** No two of the targets may overlap. */
  public Mark at(long nanos, Instant wall, List<Target> targets, List<String> uncounted) {
    return new Mark(
        Machine.name(),
        Machine.BOOT_ID,
        snapshot.probe().simulated(),
        JsonWriter.time(wall),
        (double) nanos / 1e9,
        resolution(targets, nanos),
        targets.stream().map(target -> total(target, nanos)).toList(),
        uncounted,
        targets.stream()
            .flatMap(target -> Term.withItsPart(target).stream())
            .map(Term::target)
            .filter(other -> targets.stream().noneMatch(own -> own.id().equals(other.id())))
            .map(other -> total(other, nanos))
            .distinct()
            .toList(),
        List.of());
  }

  /** The period, or more where the samples around the time were further apart. */
  public OptionalDouble resolution(List<Target> targets, long nanos) {
    return targets.stream()
        .mapToDouble(
            target -> {
              double period = (double) target.device().period().toMillis() / 1e3;
              double width = history.energy(target, nanos).map(Estimate::widthSeconds).orElse(0.0);
              return width > 1.25 * period ? Math.rint(width * 10) / 10 : period;
            })
        .max();
  }

  /** Why a target has no energy total. */
  public static Reason absence(Target target) {
    Reason reason = target.get(Reading.ENERGY).reason();
    return reason == null || target.energy().isPresent() ? Reason.WARMING_UP : reason;
  }

  public MarkedTotal total(Target target, long nanos) {
    Optional<MarkedTotal.Energy> energy =
        history
            .energy(target, nanos)
            .map(
                then ->
                    new MarkedTotal.Energy(
                        EnergyAccount.toMicro(then.amount()),
                        EnergyAccount.toMicro(then.unmeasuredSeconds()),
                        target.energy().orElseThrow().sourceIfAny(),
                        then.guessed(),
                        then.atMost().stream().map(EnergyAccount::toMicro).findAny(),
                        doubtfulBefore(target.energy().orElseThrow(), nanos),
                        history.energyError(target, nanos)));
    Map<Gauge, MarkedTotal.Sum> gauges = new EnumMap<>(Gauge.class);
    for (Gauge gauge : Gauge.ALL) {
      history
          .gauge(target, gauge, nanos)
          .map(
              then ->
                  new MarkedTotal.Sum(
                      EnergyAccount.toMicro(then.amount()),
                      EnergyAccount.toMicro(then.unmeasuredSeconds())))
          .ifPresent(sum -> gauges.put(gauge, sum));
    }
    Optional<MarkedTotal.Errors> errors =
        target
            .totals()
            .map(PartTotals::errors)
            .flatMap(
                total ->
                    total
                        .after(nanos, 0)
                        .map(counts -> new MarkedTotal.Errors("" + total.firstNanos(), counts)));
    return new MarkedTotal(
        Source.of(target),
        target.totals().map(PartTotals::epoch).orElse(null),
        energy.orElse(null),
        energy.isPresent() ? null : Text.lower(absence(target)),
        gauges,
        errors.orElse(null));
  }

  /** If some came later, it is not known how much, and too little only lowers a bound. */
  private static double doubtfulBefore(EnergyTotal total, long nanos) {
    return total.implausibleNanos() > nanos ? 0 : EnergyAccount.toMicro(total.doubtfulJoules());
  }
}
