package org.zesd.internal.server.energy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.OptionalDouble;
import org.zesd.internal.model.totals.TotalPoint;

/**
 * The total of one raw counter, from 0. It never falls and never jumps: an interval whose energy
 * cannot be told for sure adds its time to the unmeasured seconds instead.
 */
final class CounterMeter {
  /** 32 bits, of which 14 are a fraction. The kernel widens its own, but only if it is read. */
  static final double WRAP_JOULES = 262_144;

  /** Even an idle card uses a whole joule, the coarsest step of any counter, in this time. */
  private static final double LONGEST_STANDSTILL_SECONDS = 0.9;

  /** Some counters step in whole joules, or are refreshed only every so often. */
  private static final double SLACK_SECONDS = 0.1;

  private static final double CLOCK_SLACK_SECONDS = 1.5;
  private static final int MAX_CLOCK_JUMPS = 3;

  /** Over a longer time, too many resets would look like a wrap. It fits the longest period. */
  private static final double LONGEST_WRAP_SECONDS = 65;

  /** One reading of the counter, with the driver's timestamp and ours. */
  record Raw(double joules, double driverSeconds, long nanos) {}

  private TotalPoint total;
  private double rawJoules;
  private double driverSeconds;
  private double peakWatts;
  private int clockJumps;
  private double stoodSeconds;
  private boolean implausible;

  /** How far the counter has run ahead of the most that the card can draw. */
  private double aheadSeconds;

  CounterMeter(Raw first) {
    this(TotalPoint.zero(first.nanos), first.joules, first.driverSeconds, 0);
  }

  private CounterMeter(TotalPoint total, double rawJoules, double driverSeconds, double peakWatts) {
    this.total = total;
    this.rawJoules = rawJoules;
    this.driverSeconds = driverSeconds;
    this.peakWatts = peakWatts;
  }

  double rawJoules() {
    return rawJoules;
  }

  TotalPoint total() {
    return total;
  }

  /** Whether the last reading cannot be true: the counter stood still, or rose too fast. */
  boolean wasImplausible() {
    return implausible;
  }

  /** Takes the next reading, and returns the mean power since the one before, if that is known. */
  OptionalDouble advance(Raw raw, PowerBounds bounds) {
    double seconds = total.secondsUntil(raw.nanos);
    if (seconds <= 0) {
      return OptionalDouble.empty();
    }
    double driverElapsed = raw.driverSeconds - driverSeconds;
    boolean clocksAgree = Math.abs(driverElapsed - seconds) <= CLOCK_SLACK_SECONDS + seconds / 100;
    clockJumps =
        (clocksAgree || driverElapsed == 0) ? 0 : Math.min(clockJumps, MAX_CLOCK_JUMPS) + 1;
    // A jump of the driver's timestamp means another counter, unless it jumps at every read.
    boolean switched = clockJumps > 0 && clockJumps <= MAX_CLOCK_JUMPS;
    double span = stoodSeconds + (clocksAgree && driverElapsed > 0 ? driverElapsed : seconds);
    double longest = Math.max(stoodSeconds + seconds, span);
    boolean standing = raw.joules == rawJoules;
    boolean frozen = stoodSeconds + (standing ? seconds : 0) >= LONGEST_STANDSTILL_SECONDS;
    OptionalDouble rise = switched ? OptionalDouble.empty() : rise(raw.joules, longest, bounds);
    boolean tooFast = isTooFast(rise.orElse(0), seconds, longest, bounds);
    implausible = frozen || tooFast;
    boolean measured = rise.isPresent() && !tooFast;
    // A counter that stood still under load may have lost energy, even if it then jumps ahead.
    boolean sure = measured && !(frozen && bounds.busy());
    total = total.plus(raw.nanos, measured ? rise.getAsDouble() : 0, sure ? 0 : seconds);
    stoodSeconds = standing ? stoodSeconds + seconds : 0;
    rawJoules = raw.joules;
    driverSeconds = raw.driverSeconds;
    if (!measured || implausible || standing) {
      return OptionalDouble.empty();
    }
    double watts = rise.getAsDouble() / span;
    peakWatts = Math.min(Math.max(peakWatts, watts), bounds.mostWatts());
    return watts <= 2 * bounds.mostWatts() ? OptionalDouble.of(watts) : OptionalDouble.empty();
  }

  /** Empty after a reset, and after so long that a wrap could have passed unseen. */
  private OptionalDouble rise(double joules, double seconds, PowerBounds bounds) {
    double fullWatts = bounds.fullWatts(peakWatts);
    double rise = joules - rawJoules;
    boolean wrapCanHide = Math.min(2 * fullWatts, bounds.mostWatts()) * seconds >= WRAP_JOULES;
    // A fall is a wrap only if the card could have used that much. Any other is a reset.
    boolean wrapped =
        rise < 0
            && seconds <= LONGEST_WRAP_SECONDS
            && rawJoules <= WRAP_JOULES
            && rise + WRAP_JOULES <= 1.05 * fullWatts * (seconds + SLACK_SECONDS);
    return wrapCanHide || (rise < 0 && !wrapped)
        ? OptionalDouble.empty()
        : OptionalDouble.of(wrapped ? rise + WRAP_JOULES : rise);
  }

  /** One reading may come early or late, but the slack for that must not add up. */
  private boolean isTooFast(double rise, double seconds, double longest, PowerBounds bounds) {
    double needed = rise / bounds.mostWatts();
    double ahead = Math.max(0, aheadSeconds + needed - seconds - stoodSeconds);
    double allowed = SLACK_SECONDS + Math.max(0, longest - seconds - stoodSeconds);
    boolean tooFast = needed > seconds + stoodSeconds && ahead > allowed;
    aheadSeconds = Math.min(ahead, allowed);
    return tooFast;
  }

  void write(DataOutput out) throws IOException {
    StoredTotals.write(out, total);
    out.writeDouble(rawJoules);
    out.writeDouble(driverSeconds);
    out.writeDouble(peakWatts);
    out.writeDouble(stoodSeconds);
  }

  static CounterMeter read(DataInput in, int format) throws IOException {
    CounterMeter meter =
        new CounterMeter(
            StoredTotals.readPoint(in),
            Ledger.readAmount(in),
            Ledger.readAmount(in),
            Ledger.readAmount(in));
    meter.stoodSeconds = format == 1 ? 0 : Ledger.readAmount(in);
    return meter;
  }
}
