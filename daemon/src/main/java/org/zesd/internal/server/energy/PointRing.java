package org.zesd.internal.server.energy;

import java.util.Optional;
import org.zesd.internal.model.EnergyPoint;

/** A ring of one total's recent points, which can be read between them. */
final class PointRing {
  private final long[] nanos;
  private final double[] joules;
  private final double[] unmeasured;
  private final long spacingNanos;
  private long count;

  /** The newest point is replaced until it is {@code spacingNanos} after the one before it. */
  PointRing(int capacity, long spacingNanos) {
    this.nanos = new long[capacity];
    this.joules = new double[capacity];
    this.unmeasured = new double[capacity];
    this.spacingNanos = spacingNanos;
  }

  void add(EnergyPoint point) {
    if (count > 0 && point.nanos() - get(count - 1).nanos() <= 0) {
      return;
    }
    // A point at which unmeasured time begins or ends is kept, or that time would spread.
    if (count >= 2
        && get(count - 1).nanos() - get(count - 2).nanos() < spacingNanos
        && get(count - 2).unmeasuredSeconds() == point.unmeasuredSeconds()) {
      count--;
    }
    int slot = (int) (count++ % nanos.length);
    nanos[slot] = point.nanos();
    joules[slot] = point.joules();
    unmeasured[slot] = point.unmeasuredSeconds();
  }

  /**
   * Empty before the oldest point. Time after the newest counts as unmeasured; so does time within
   * a gap wider than {@code widestNanos}, whose energy is known only as a whole.
   */
  Optional<EnergyPoint> at(long time, long widestNanos) {
    for (long index = count - 1; index >= Math.max(0, count - nanos.length); index--) {
      EnergyPoint point = get(index);
      if (time - point.nanos() >= 0) {
        if (index == count - 1) {
          return Optional.of(point.unmeasuredUntil(time));
        }
        EnergyPoint next = get(index + 1);
        EnergyPoint between = point.toward(next, time);
        return Optional.of(
            next.nanos() - point.nanos() <= widestNanos
                ? between
                : new EnergyPoint(
                    time, between.joules(), point.unmeasuredUntil(time).unmeasuredSeconds()));
      }
    }
    return Optional.empty();
  }

  private EnergyPoint get(long index) {
    int slot = (int) (index % nanos.length);
    return new EnergyPoint(nanos[slot], joules[slot], unmeasured[slot]);
  }
}
