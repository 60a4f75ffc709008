package org.zesd.internal.server.energy;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.totals.TotalPoint;

/** A ring of one total's recent points, which can be read between them. */
final class PointRing {
  /** How many periods after the last sample the next would still have been on time. */
  private static final double ON_TIME = 1.25;

  private final long[] nanos;
  private final double[] amounts;
  private final double[] unmeasured;
  private final BitSet afterGap = new BitSet();

  /** Points that shape an estimate, but bound nothing. Each lies between two samples. */
  private final BitSet inferred = new BitSet();

  private final long spacingNanos;
  private final Duration interval;
  private long count;

  /**
   * The newest point is replaced until it is {@code spacingNanos} after the one before it.
   *
   * @param interval how often a card at work is sampled
   */
  PointRing(int capacity, long spacingNanos, Duration interval) {
    this.interval = interval;
    this.nanos = new long[capacity];
    this.amounts = new double[capacity];
    this.unmeasured = new double[capacity];
    this.spacingNanos = spacingNanos;
  }

  void add(TotalPoint point) {
    add(point, false);
  }

  void add(TotalPoint point, boolean isInferred) {
    if (count > 0 && point.nanos() - nanos[slot(count - 1)] <= 0) {
      return;
    }
    // Points that bound a gap or unmeasured time stay, or interpolation would stretch that time.
    if (count >= 2
        && nanos[slot(count - 1)] - nanos[slot(count - 2)] < spacingNanos
        && unmeasured[slot(count - 2)] == point.unmeasuredSeconds()
        && !point.afterGap()) {
      count--;
    }
    int slot = slot(count++);
    nanos[slot] = point.nanos();
    amounts[slot] = point.amount();
    unmeasured[slot] = point.unmeasuredSeconds();
    afterGap.set(slot, point.afterGap());
    inferred.set(slot, isInferred);
  }

  /** With two points before that time, where there are any. */
  List<TotalPoint> since(long time) {
    long index = count - 1;
    while (index > first() && time - nanos[slot(index)] <= 0) {
      index--;
    }
    return LongStream.range(Math.max(first(), index - 1), count).mapToObj(this::get).toList();
  }

  Optional<TotalPoint> oldest() {
    return count == 0 ? Optional.empty() : Optional.of(get(first()));
  }

  /** Of the last point at or before a time; below the first if there is none. */
  private long indexAt(long time) {
    long low = first() - 1;
    for (long high = count; high - low > 1; ) {
      long middle = (low + high) / 2;
      if (time - nanos[slot(middle)] < 0) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return low;
  }

  /** How far the estimate can be from a counter that rises no faster than that, if it is known. */
  Optional<Double> error(long time, double mostWatts) {
    long index = indexAt(time);
    return at(time)
        .filter(estimate -> !estimate.guessed())
        .map(
            estimate -> {
              TotalPoint before = sampleUpTo(index);
              TotalPoint after = sampleFrom(Math.min(index + 1, count - 1));
              double watts = mostWatts > 0 ? mostWatts : Float.MAX_VALUE;
              double least =
                  Math.max(
                      before.amount(),
                      after.amount() - watts * (double) (after.nanos() - time) / 1e9);
              double most =
                  Math.min(after.amount(), before.amount() + watts * before.secondsUntil(time));
              return Math.max(
                  Math.abs(estimate.amount() - least), Math.abs(most - estimate.amount()));
            });
  }

  PointRing withRoomFor(int capacity) {
    if (capacity <= nanos.length) {
      return this;
    }
    PointRing larger = new PointRing(capacity, spacingNanos, interval);
    LongStream.range(first(), count).mapToObj(this::get).forEach(larger::add);
    return larger;
  }

  /** Empty before the oldest point. Time after the newest counts as unmeasured. */
  Optional<Estimate> at(long time) {
    long index = indexAt(time);
    if (index < first() || (index == first() && inferred.get(slot(index)))) {
      return Optional.empty();
    }
    TotalPoint point = get(index);
    if (time == point.nanos()) {
      return Optional.of(estimate(point, false, sampleUpTo(index), sampleFrom(index), 0));
    } else if (index == count - 1) {
      return Optional.of(estimate(point.unmeasuredUntil(time), true, point, null, 0));
    }
    TotalPoint next = get(index + 1);
    return Optional.of(
        next.afterGap()
            ? inGap(index, time)
            : estimate(
                point.toward(next, time),
                false,
                sampleUpTo(index),
                sampleFrom(index + 1),
                point.secondsUntil(next.nanos())));
  }

  /**
   * For as long as a sample may be late, the rate before the gap is as good as any between two
   * samples. The rest of the gap is known only as a whole, so a time in it counts as unmeasured.
   */
  private Estimate inGap(long index, long time) {
    TotalPoint point = get(index);
    TotalPoint next = get(index + 1);
    TotalPoint known = point;
    TotalPoint before = get(Math.max(first(), index - 1));
    double period = before.secondsUntil(point.nanos());
    if (period > 0 && !point.afterGap() && before.unmeasuredSeconds() == next.unmeasuredSeconds()) {
      // A dozing card's samples are further apart only because its load is watched in between.
      double due = Math.min(period, (double) interval.toMillis() / 1e3);
      double reach = Math.max(ON_TIME * due, CardTotals.SHORTEST_GAP_SECONDS);
      double seconds = Math.min(point.secondsUntil(time), reach);
      double gain = seconds / period * (point.amount() - before.amount());
      known =
          point.plus(
              point.nanos() + (long) (seconds * 1e9),
              Math.min(gain, next.amount() - point.amount()),
              0);
      if (point.secondsUntil(time) <= reach) {
        return estimate(known, false, point, next, Math.max(due, seconds));
      }
    }
    TotalPoint guess =
        point.plus(
            time, known.toward(next, time).amount() - point.amount(), point.secondsUntil(time));
    return estimate(guess, true, point, next, 0);
  }

  private static Estimate estimate(
      TotalPoint at, boolean guessed, TotalPoint before, @Nullable TotalPoint after, double width) {
    return new Estimate(
        at.amount(),
        at.unmeasuredSeconds(),
        guessed,
        before.amount(),
        after == null ? OptionalDouble.empty() : OptionalDouble.of(after.amount()),
        width);
  }

  private TotalPoint sampleUpTo(long index) {
    return get(inferred.get(slot(index)) ? index - 1 : index);
  }

  private TotalPoint sampleFrom(long index) {
    return get(inferred.get(slot(index)) ? index + 1 : index);
  }

  private long first() {
    return Math.max(0, count - nanos.length);
  }

  private int slot(long index) {
    return (int) (index % nanos.length);
  }

  private TotalPoint get(long index) {
    int slot = slot(index);
    return new TotalPoint(nanos[slot], amounts[slot], unmeasured[slot], afterGap.get(slot));
  }
}
