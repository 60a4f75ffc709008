package org.zesd.internal.model;

/**
 * A total at one moment.
 *
 * @param nanos on the monotonic clock
 */
public record EnergyPoint(long nanos, double joules, double unmeasuredSeconds) {
  public EnergyPoint plus(long laterNanos, double moreJoules, double moreUnmeasured) {
    return new EnergyPoint(laterNanos, joules + moreJoules, unmeasuredSeconds + moreUnmeasured);
  }

  public double secondsUntil(long laterNanos) {
    return (double) (laterNanos - nanos) / 1e9;
  }

  /** The total at a later time, if nothing in between was measured. */
  public EnergyPoint unmeasuredUntil(long laterNanos) {
    return plus(laterNanos, 0, Math.max(0, secondsUntil(laterNanos)));
  }

  public EnergyPoint toward(EnergyPoint next, long between) {
    double share = secondsUntil(between) / secondsUntil(next.nanos);
    return plus(
        between,
        share * (next.joules - joules),
        share * (next.unmeasuredSeconds - unmeasuredSeconds));
  }
}
