package org.zesd.internal.server.energy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.OptionalDouble;
import org.zesd.internal.model.EnergyPoint;

/**
 * The total of one raw counter, from 0. It never falls and never jumps: an interval whose energy
 * cannot be told for sure adds its time to the unmeasured seconds instead.
 */
final class CounterMeter {
  /** 32 bits, of which 14 are a fraction. The kernel widens its own, but only if it is read. */
  static final double WRAP_JOULES = 262_144;

  /** No card draws this much. */
  private static final double IMPOSSIBLE_WATTS = 2000;

  /** Any card may draw this much, however low its limit has been set. */
  private static final double POSSIBLE_WATTS = 600;

  /** Some counters step in whole joules, or are refreshed only every so often. */
  private static final double SLACK_SECONDS = 0.1;

  private static final double CLOCK_SLACK_SECONDS = 1.5;
  private static final int MAX_CLOCK_JUMPS = 3;

  /** Over a longer time, too many resets would look like a wrap. It fits the longest period. */
  private static final double LONGEST_WRAP_SECONDS = 65;

  /** One reading of the counter, with the driver's timestamp and ours. */
  record Raw(double joules, double driverSeconds, long nanos) {}

  private EnergyPoint total;
  private double rawJoules;
  private double driverSeconds;
  private double peakWatts;
  private int clockJumps;

  CounterMeter(Raw first) {
    this(new EnergyPoint(first.nanos, 0, 0), first.joules, first.driverSeconds, 0);
  }

  private CounterMeter(
      EnergyPoint total, double rawJoules, double driverSeconds, double peakWatts) {
    this.total = total;
    this.rawJoules = rawJoules;
    this.driverSeconds = driverSeconds;
    this.peakWatts = peakWatts;
  }

  EnergyPoint total() {
    return total;
  }

  /**
   * Takes the next reading.
   *
   * @param limitWatts the card's power limit, or 0 if that is unknown
   * @return the mean power since the reading before, if that is known
   */
  OptionalDouble advance(Raw raw, double limitWatts) {
    double seconds = total.secondsUntil(raw.nanos);
    if (seconds <= 0) {
      return OptionalDouble.empty();
    }
    double driverElapsed = raw.driverSeconds - driverSeconds;
    boolean clocksAgree = Math.abs(driverElapsed - seconds) <= CLOCK_SLACK_SECONDS + seconds / 100;
    clockJumps =
        (clocksAgree || driverElapsed == 0) ? 0 : Math.min(clockJumps, MAX_CLOCK_JUMPS) + 1;
    // A clock that jumps has a new source behind it. One that always does is just a bad clock.
    boolean switched = clockJumps > 0 && clockJumps <= MAX_CLOCK_JUMPS;
    double span = clocksAgree && driverElapsed > 0 ? driverElapsed : seconds;
    OptionalDouble rise =
        switched ? OptionalDouble.empty() : rise(raw.joules, Math.max(seconds, span), limitWatts);
    boolean standing = driverElapsed == 0 && raw.joules == rawJoules;
    rawJoules = raw.joules;
    driverSeconds = raw.driverSeconds;
    total =
        rise.isPresent()
            ? total.plus(raw.nanos, rise.getAsDouble(), 0)
            : total.unmeasuredUntil(raw.nanos);
    if (rise.isEmpty() || standing || rise.getAsDouble() / span >= IMPOSSIBLE_WATTS) {
      return OptionalDouble.empty();
    }
    peakWatts = Math.max(peakWatts, rise.getAsDouble() / Math.max(span, SLACK_SECONDS));
    return OptionalDouble.of(rise.getAsDouble() / span);
  }

  private OptionalDouble rise(double joules, double seconds, double limitWatts) {
    double fullWatts = limitWatts > 0 ? Math.max(limitWatts, peakWatts) : IMPOSSIBLE_WATTS;
    double rise = joules - rawJoules;
    boolean wrapCanHide = Math.min(2 * fullWatts, IMPOSSIBLE_WATTS) * seconds >= WRAP_JOULES;
    double mostWatts = Math.min(Math.max(2 * fullWatts, POSSIBLE_WATTS), IMPOSSIBLE_WATTS);
    // A fall is a wrap only if the card could have used that much. Any other is a reset.
    boolean wrapped =
        rise < 0
            && seconds <= LONGEST_WRAP_SECONDS
            && rawJoules <= WRAP_JOULES
            && rise + WRAP_JOULES <= 1.05 * fullWatts * (seconds + SLACK_SECONDS);
    if (wrapCanHide || (rise < 0 && !wrapped) || rise > mostWatts * (seconds + SLACK_SECONDS)) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(wrapped ? rise + WRAP_JOULES : rise);
  }

  void write(DataOutput out) throws IOException {
    StoredPoints.write(out, total);
    out.writeDouble(rawJoules);
    out.writeDouble(driverSeconds);
    out.writeDouble(peakWatts);
  }

  static CounterMeter read(DataInput in) throws IOException {
    return new CounterMeter(
        StoredPoints.read(in), Ledger.readAmount(in), Ledger.readAmount(in), Ledger.readAmount(in));
  }
}
