package org.zesd.internal.server.books;

import java.util.ArrayList;
import java.util.List;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.totals.Gauge;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.MarkedTotal;
import org.zesd.internal.server.energy.Used;

/** A time in which the same jobs held a card, and what each of them owes for it. */
final class Stretch {
  private static final Used UNMEASURED = Used.atLeast(0, DeviceReport.UNMEASURED);
  private static final double BUSY_RATIO = 0.01;

  final List<Holder> holders;

  /** Of the card and then of each tile. Empty if the card is not listed. */
  final List<MarkedTotal> totalsAtEnd;

  private final List<MarkedTotal> totalsAtStart;
  private final long fromNanos;
  private final long untilNanos;
  private final List<Used> used = new ArrayList<>();
  private final Split split;

  /**
   * Measures it.
   *
   * @param totalsAtStart empty if they were not noted
   * @param countsEnergy false for a time whose energy may have been billed before
   */
  Stretch(
      Meters meters,
      String card,
      List<Holder> holders,
      long fromNanos,
      List<MarkedTotal> totalsAtStart,
      long untilNanos,
      boolean countsEnergy) {
    List<Target> parts = meters.partsOf(card);
    this.holders = holders;
    this.fromNanos = fromNanos;
    this.untilNanos = untilNanos;
    this.totalsAtStart =
        totalsAtStart.size() == parts.size() ? totalsAtStart : meters.totals(card, fromNanos);
    this.totalsAtEnd = meters.totals(card, untilNanos);
    int lastHeldPart = holders.stream().mapToInt(Stretch::partOf).max().orElse(0);
    // Every card with tiles has two.
    int tiles = lastHeldPart == 0 ? 0 : Math.max(Math.max(2, lastHeldPart), parts.size() - 1);
    for (int part = 0; part <= tiles; part++) {
      used.add(
          countsEnergy && part < parts.size()
              ? meters.reports.used(
                  this.totalsAtStart.get(part), parts.get(part), fromNanos, untilNanos)
              : UNMEASURED);
    }
    split =
        new Split(
            used.get(0),
            used.subList(Math.min(1, tiles), used.size()),
            holders.stream().map(Stretch::claimOf).toList());
  }

  private static int partOf(Holder holder) {
    Integer tile = holder.source.tile();
    return tile == null ? 0 : tile + 1;
  }

  private static Split.Claim claimOf(Holder holder) {
    return new Split.Claim(holder.source.tileBits(), 1);
  }

  /** {@code areAllThere} is false if some of the holders may have gone. */
  Tally addTo(Tally tally, Holder holder, boolean areAllThere) {
    return tally.plus(
        split.of(claimOf(holder)),
        used.get(partOf(holder)),
        fromNanos,
        untilNanos,
        areAllThere && split.isSure());
  }

  /** Whether its device was busy, with no other job on it. */
  boolean showsAtWork(Holder holder) {
    int part = partOf(holder);
    if (part >= totalsAtEnd.size() || split.of(claimOf(holder)).crowd() > 1) {
      return false;
    }
    MarkedTotal.Sum before = totalsAtStart.get(part).gauges().get(Gauge.UTILIZATION);
    MarkedTotal.Sum after = totalsAtEnd.get(part).gauges().get(Gauge.UTILIZATION);
    return before != null
        && after != null
        && after.amount() - before.amount() > BUSY_RATIO * (double) (untilNanos - fromNanos) / 1e9;
  }
}
