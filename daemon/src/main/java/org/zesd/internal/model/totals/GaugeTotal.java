package org.zesd.internal.model.totals;

import java.util.List;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;

/**
 * One gauge over time: its peaks or its sum, and the seconds for which it is not known.
 *
 * @param recent the newest points of the sum, in the gauge's unit times seconds; never changed
 */
public record GaugeTotal(List<TotalPoint> recent, Peaks peaks) {
  private static final int STEPS_IN_A_PEAK = 9;

  public static GaugeTotal startingAt(long nanos) {
    return new GaugeTotal(List.of(TotalPoint.zero(nanos)), Peaks.NONE);
  }

  public TotalPoint newest() {
    return recent.get(recent.size() - 1);
  }

  /** A sample stands for the time since the last one, unless that is more than the longest. */
  public GaugeTotal then(Gauge gauge, Sample sample, long nanos, double longestSeconds) {
    TotalPoint last = newest();
    double seconds = last.secondsUntil(nanos);
    // A card that sleeps does no work, and reaches no peak.
    if (seconds <= 0 || (!sample.isPresent() && sample.reason() != Reason.ASLEEP)) {
      return this;
    }
    TotalPoint next =
        seconds > longestSeconds
            ? last.unmeasuredUntil(nanos)
            : last.plus(nanos, gauge.hasPeaks() ? 0 : sample.number() * seconds, 0);
    return new GaugeTotal(
        next.after(recent),
        gauge.hasPeaks() && sample.isPresent()
            ? peaks.then(gauge == Gauge.POWER ? last.nanos() : nanos, nanos, sample.number())
            : peaks);
  }

  /**
   * A counter that moves in steps can give one sample the joules of two. So the newest peak is the
   * least that a longer time can have drawn.
   */
  public GaugeTotal withThePeakOf(GaugeTotal before, EnergyTotal energy, double stepSeconds) {
    List<TotalPoint> points = energy.recent();
    TotalPoint last = energy.newest();
    int first = points.size() - 1;
    while (first > 0
        && !points.get(first).afterGap()
        && points.get(first - 1).nanos() >= energy.implausibleNanos()
        && points.get(first).secondsUntil(last.nanos()) < STEPS_IN_A_PEAK * stepSeconds) {
      first--;
    }
    TotalPoint from = points.get(first);
    double watts =
        (last.amount() - from.amount()) / (from.secondsUntil(last.nanos()) + stepSeconds);
    return peaks.equals(before.peaks)
        ? this
        : new GaugeTotal(recent, before.peaks.then(from.nanos(), last.nanos(), watts));
  }
}
