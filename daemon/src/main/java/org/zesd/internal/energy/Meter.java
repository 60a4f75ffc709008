package org.zesd.internal.energy;

import java.util.OptionalDouble;

/** The total of one raw counter, from 0. An interval in which the counter fell is left out. */
final class Meter {
  private double total;
  private double lastJoules = Double.NaN;
  private double lastSeconds;

  /** Takes a reading of the counter and its clock. Returns the power since the one before. */
  OptionalDouble advance(double joules, double seconds) {
    double rise = joules - lastJoules;
    double elapsed = seconds - lastSeconds;
    lastJoules = joules;
    lastSeconds = seconds;
    if (Double.isNaN(rise) || rise < 0) {
      return OptionalDouble.empty();
    }
    total += rise;
    return elapsed > 0 ? OptionalDouble.of(rise / elapsed) : OptionalDouble.empty();
  }

  double total() {
    return total;
  }
}
