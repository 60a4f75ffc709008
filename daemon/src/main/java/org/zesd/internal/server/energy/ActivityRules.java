package org.zesd.internal.server.energy;

import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.totals.ErrorTotal;
import org.zesd.internal.model.totals.Gauge;
import org.zesd.internal.model.totals.GaugeTotal;
import org.zesd.internal.model.totals.PartTotals;
import org.zesd.internal.report.Activity;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.MarkedTotal;

/** The peaks, means and errors of one target between two times. */
record ActivityRules(MarkedTotal first, MarkedTotal last, Target target, long start, long end) {
  /** Less time than this is the rounding of a mark. */
  private static final double LEAST_SECONDS = 0.001;

  /** Without the first read after the end, an error in the last half minute would be missed. */
  private static final int PERIODS_OF_ERRORS = 2;

  Activity of(DeviceReport energy) {
    if (first.epoch() == null || !first.epoch().equals(last.epoch())) {
      return Activity.UNKNOWN;
    }
    boolean powerIsSound = !DeviceReport.IMPLAUSIBLE.equals(energy.reason());
    return new Activity(
        // The periods at the two ends are left out, and may be where the most was drawn.
        peak(Gauge.POWER).stream()
            .filter(watts -> powerIsSound)
            .map(
                watts ->
                    DeviceReport.rounded(Math.max(watts, energy.watts().orElse(0))).orElseThrow())
            .findAny(),
        peak(Gauge.MEMORY),
        sum(Gauge.UTILIZATION).stream()
            .map(
                busy ->
                    Math.rint(Math.min(1, busy / covered(Gauge.UTILIZATION).orElseThrow()) * 1e4)
                        / 1e4)
            .findAny(),
        sum(Gauge.THROTTLED).stream()
            .map(held -> DeviceReport.rounded(Math.min(held, seconds())).orElseThrow())
            .findAny(),
        Gauge.ALL.stream()
            .filter(gauge -> gauge != Gauge.POWER || (powerIsSound && peak(gauge).isPresent()))
            .filter(gauge -> gauge != Gauge.MEMORY || peak(gauge).isPresent())
            .flatMapToDouble(gauge -> covered(gauge).stream())
            .map(known -> DeviceReport.rounded(known).orElseThrow())
            .min(),
        errors());
  }

  private double seconds() {
    return (double) (end - start) / 1e9;
  }

  /** For how long the gauge has samples. Empty if it has none. */
  private OptionalDouble covered(Gauge gauge) {
    MarkedTotal.Sum from = first.gauges().get(gauge);
    MarkedTotal.Sum to = last.gauges().get(gauge);
    if (from == null || to == null || to.amount() < from.amount()) {
      return OptionalDouble.empty();
    }
    double known = seconds() - Math.abs(to.unmeasuredSeconds() - from.unmeasuredSeconds());
    return known >= LEAST_SECONDS ? OptionalDouble.of(known) : OptionalDouble.empty();
  }

  private OptionalDouble sum(Gauge gauge) {
    MarkedTotal.Sum from = first.gauges().get(gauge);
    MarkedTotal.Sum to = last.gauges().get(gauge);
    return from == null || to == null || covered(gauge).isEmpty()
        ? OptionalDouble.empty()
        : OptionalDouble.of(to.amount() - from.amount());
  }

  private OptionalDouble peak(Gauge gauge) {
    GaugeTotal total = target.totals().map(totals -> totals.gauges().get(gauge)).orElse(null);
    return total == null || sum(gauge).isEmpty()
        ? OptionalDouble.empty()
        : total.peaks().between(start, end);
  }

  private @Nullable Map<String, Double> errors() {
    MarkedTotal.Errors before = first.errors();
    ErrorTotal total = target.totals().map(PartTotals::errors).orElse(null);
    if (before == null || total == null || !before.epoch().equals("" + total.firstNanos())) {
      return null;
    }
    Map<String, Double> counts =
        new TreeMap<>(
            total
                .after(end, target.device().period().multipliedBy(PERIODS_OF_ERRORS).toNanos())
                .orElse(Map.of()));
    counts.keySet().retainAll(before.byKind().keySet());
    counts.replaceAll((kind, count) -> count - before.byKind().getOrDefault(kind, 0.0));
    counts.values().removeIf(count -> count < 0);
    return counts.isEmpty() ? null : counts;
  }
}
