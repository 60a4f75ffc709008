package org.zesd.internal.model.totals;

import java.util.ArrayList;
import java.util.List;

/**
 * A total at one sample.
 *
 * @param nanos on the monotonic clock
 * @param afterGap whether samples are missing before it, so that what the total gained since the
 *     point before is known only as a whole
 */
public record TotalPoint(long nanos, double amount, double unmeasuredSeconds, boolean afterGap) {
  /** Enough to answer, after a restart, a request that the restart cut off. */
  private static final int RECENT = 6;

  public static TotalPoint zero(long nanos) {
    return new TotalPoint(nanos, 0, 0, false);
  }

  public TotalPoint plus(long laterNanos, double more, double moreUnmeasured) {
    return new TotalPoint(laterNanos, amount + more, unmeasuredSeconds + moreUnmeasured, false);
  }

  public double secondsUntil(long laterNanos) {
    return (double) (laterNanos - nanos) / 1e9;
  }

  /** The total at a later time, if nothing in between was measured. */
  public TotalPoint unmeasuredUntil(long laterNanos) {
    return plus(laterNanos, 0, Math.max(0, secondsUntil(laterNanos)));
  }

  public TotalPoint toward(TotalPoint next, long between) {
    double share = secondsUntil(between) / secondsUntil(next.nanos);
    return plus(
        between,
        share * (next.amount - amount),
        share * (next.unmeasuredSeconds - unmeasuredSeconds));
  }

  TotalPoint withGap(boolean gap) {
    return gap == afterGap ? this : new TotalPoint(nanos, amount, unmeasuredSeconds, gap);
  }

  /** The last few of those points, and then this one. */
  List<TotalPoint> after(List<TotalPoint> recent) {
    List<TotalPoint> points = new ArrayList<>(RECENT);
    for (int i = Math.max(0, recent.size() - RECENT + 1); i < recent.size(); i++) {
      points.add(recent.get(i));
    }
    points.add(this);
    return points;
  }
}
