package org.zesd.internal.model.totals;

import java.util.List;

/**
 * How exactly an energy total is known between its samples. The ledger does not keep it.
 *
 * @param between the further points before the newest, from reads that callers asked for
 * @param inferredNanos the time of the one among them that no read stands behind, or 0
 * @param mostWatts what the card cannot exceed; 0 until it has been read
 * @param stepSeconds how old the counter's value can be when it is read
 */
public record Grain(
    List<TotalPoint> between, long inferredNanos, double mostWatts, double stepSeconds) {
  public static final double SMOOTH_SECONDS = 0.01;

  /** Taken for any counter that has not shown itself smooth. */
  public static final double STEP_SECONDS = 0.1;

  public static final Grain UNKNOWN = new Grain(List.of(), 0, 0, STEP_SECONDS);

  public Grain with(List<TotalPoint> points, long inferred) {
    return new Grain(points, inferred, mostWatts, stepSeconds);
  }

  /** By how much the counter can be behind. */
  public double lagJoules() {
    return mostWatts * stepSeconds;
  }
}
