package org.zesd.internal.server.energy;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.model.totals.ErrorTotal;
import org.zesd.internal.model.totals.Gauge;
import org.zesd.internal.model.totals.GaugeTotal;
import org.zesd.internal.model.totals.PartTotals;
import org.zesd.internal.report.Activity;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.MarkedTotal;
import org.zesd.internal.report.Throttling;

/** The peaks, means and errors of one target between two times. */
record ActivityRules(MarkedTotal first, MarkedTotal last, Target target, long start, long end) {
  /** Less time than this is the rounding of a mark. */
  private static final double LEAST_SECONDS = 0.001;

  /** Without the first read after the end, an error in the last half minute would be missed. */
  private static final int PERIODS_OF_ERRORS = 2;

  /** What a gauge added up to, and for how long it has samples. */
  private record Covered(double amount, double seconds) {}

  Activity of(DeviceReport energy) {
    if (first.epoch() == null || !first.epoch().equals(last.epoch())) {
      return Activity.UNKNOWN;
    }
    Optional<Covered> power =
        covered(Gauge.POWER).filter(any -> !DeviceReport.IMPLAUSIBLE.equals(energy.reason()));
    Optional<Covered> memory = covered(Gauge.MEMORY);
    Optional<Covered> busy = covered(Gauge.UTILIZATION);
    Optional<Covered> throttled = covered(Gauge.THROTTLED);
    OptionalDouble peakWatts = power.isPresent() ? peak(Gauge.POWER) : OptionalDouble.empty();
    OptionalDouble peakBytes = memory.isPresent() ? peak(Gauge.MEMORY) : OptionalDouble.empty();
    return new Activity(
        // The periods at the two ends are left out, and may be where the most was drawn.
        peakWatts.stream()
            .map(watts -> rounded(Math.max(watts, energy.watts().orElse(0))))
            .findAny(),
        peakBytes,
        busy.stream()
            .mapToDouble(sum -> Math.rint(Math.min(1, sum.amount / sum.seconds) * 1e4) / 1e4)
            .findAny(),
        throttled.map(this::throttling).orElse(Throttling.UNKNOWN),
        Stream.of(
                power.filter(any -> peakWatts.isPresent()),
                memory.filter(any -> peakBytes.isPresent()),
                busy,
                throttled)
            .flatMap(Optional::stream)
            .mapToDouble(given -> rounded(given.seconds))
            .min(),
        errors());
  }

  private Throttling throttling(Covered throttled) {
    Function<Gauge, DoubleStream> inTheSameTime =
        gauge ->
            covered(gauge)
                .filter(
                    sum ->
                        throttled.amount >= LEAST_SECONDS
                            && Math.abs(sum.seconds - throttled.seconds) < LEAST_SECONDS)
                .stream()
                .mapToDouble(Covered::amount);
    double seconds = Math.min(throttled.amount, seconds());
    return new Throttling(
        DeviceReport.rounded(seconds),
        inTheSameTime
            .apply(Gauge.THROTTLED_BY_HEAT)
            .map(hot -> rounded(Math.min(hot, seconds)))
            .findAny(),
        inTheSameTime
            .apply(Gauge.THROTTLED_MEGAHERTZ)
            .map(sum -> 1e6 * Math.rint(sum / throttled.amount))
            .findAny(),
        target.device().readings().all(Reading.CLOCK_MAX).stream()
            .filter(limit -> limit.isPresent() && limit.part().labels().contains("gpu"))
            .filter(limit -> !target.part().onTile() || limit.part().tile() == target.part().tile())
            .mapToDouble(Sample::number)
            .max());
  }

  private static double rounded(double value) {
    return DeviceReport.rounded(value).orElseThrow();
  }

  private double seconds() {
    return (double) (end - start) / 1e9;
  }

  /** Empty if the gauge has no samples. */
  private Optional<Covered> covered(Gauge gauge) {
    MarkedTotal.Sum from = first.gauges().get(gauge);
    MarkedTotal.Sum to = last.gauges().get(gauge);
    if (from == null || to == null || to.amount() < from.amount()) {
      return Optional.empty();
    }
    double known = seconds() - Math.abs(to.unmeasuredSeconds() - from.unmeasuredSeconds());
    return known >= LEAST_SECONDS
        ? Optional.of(new Covered(to.amount() - from.amount(), known))
        : Optional.empty();
  }

  private OptionalDouble peak(Gauge gauge) {
    GaugeTotal total = target.totals().map(totals -> totals.gauges().get(gauge)).orElse(null);
    return total == null ? OptionalDouble.empty() : total.peaks().between(start, end);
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
