package org.zesd.internal.energy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * A total at one moment.
 *
 * @param nanos on the monotonic clock
 */
public record Point(long nanos, double joules, double unmeasuredSeconds) {
  Point plus(long laterNanos, double moreJoules, double moreUnmeasured) {
    return new Point(laterNanos, joules + moreJoules, unmeasuredSeconds + moreUnmeasured);
  }

  double secondsUntil(long laterNanos) {
    return (double) (laterNanos - nanos) / 1e9;
  }

  /** The total at a later time, if nothing in between was measured. */
  public Point unmeasuredUntil(long laterNanos) {
    return plus(laterNanos, 0, Math.max(0, secondsUntil(laterNanos)));
  }

  public Point toward(Point next, long between) {
    double share = secondsUntil(between) / secondsUntil(next.nanos);
    return plus(
        between,
        share * (next.joules - joules),
        share * (next.unmeasuredSeconds - unmeasuredSeconds));
  }

  void write(DataOutput out) throws IOException {
    out.writeLong(nanos);
    out.writeDouble(joules);
    out.writeDouble(unmeasuredSeconds);
  }

  static Point read(DataInput in) throws IOException {
    return new Point(in.readLong(), Ledger.readAmount(in), Ledger.readAmount(in));
  }
}
