package org.zesd.internal.server.books;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.JobUse;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.totals.Gauge;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.MarkedTotal;
import org.zesd.internal.report.ShareRule;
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
  private final Map<Holder, Workloads.Work> works = new HashMap<>();
  private final boolean goesByWork;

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
    holders.forEach(
        holder -> works.put(holder, meters.workloads.of(holder, fromNanos, untilNanos)));
    goesByWork =
        works.values().stream().allMatch(work -> work.busyRatio().isPresent())
            && works.values().stream().anyMatch(work -> work.busyRatio().orElse(0) > BUSY_RATIO);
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
            holders.stream().map(this::claimOf).toList());
  }

  private static int partOf(Holder holder) {
    Integer tile = holder.source.tile();
    return tile == null ? 0 : tile + 1;
  }

  /** An idle job counts as just busy, or a trace of work would pay for all of the idle power. */
  private Split.Claim claimOf(Holder holder) {
    return new Split.Claim(
        holder.source.tileBits(),
        goesByWork ? Math.max(BUSY_RATIO, workOf(holder).busyRatio().orElseThrow()) : 1);
  }

  private Workloads.Work workOf(Holder holder) {
    return works.getOrDefault(holder, Workloads.Work.UNKNOWN);
  }

  /** {@code areAllThere} is false if some of the holders may have gone. */
  Tally addTo(Tally tally, Holder holder, boolean areAllThere) {
    Split.Portion portion = split.of(claimOf(holder));
    Optional<ShareRule> rule =
        Optional.of(goesByWork ? ShareRule.BUSY_TIME : ShareRule.EQUAL)
            .filter(any -> portion.crowd() > 1);
    return tally.plus(
        portion,
        holder.isVirtual() ? UNMEASURED : used.get(partOf(holder)),
        fromNanos,
        untilNanos,
        areAllThere && split.isSure(),
        tally.work().plus(workOf(holder), (double) (untilNanos - fromNanos) / 1e9, rule));
  }

  /** What the holder uses now, if this is the last moment. */
  JobUse useOf(Holder holder, Job job, Target target) {
    Split.Portion portion = split.of(claimOf(holder));
    boolean isAlone = portion.crowd() == 1 && !holder.isVirtual();
    Function<Reading, OptionalDouble> ofDevice =
        reading ->
            target.get(reading).isPresent()
                ? OptionalDouble.of(target.get(reading).number())
                : OptionalDouble.empty();
    boolean isMetered = !holder.needsNoCounter || holder.isVirtual();
    return new JobUse(
        job,
        target,
        isMetered ? DeviceReport.rounded(holder.tally.joules()) : OptionalDouble.empty(),
        isMetered && split.isSure()
            ? DeviceReport.rounded(portion.joules() * 1e9 / (double) (untilNanos - fromNanos))
            : OptionalDouble.empty(),
        isAlone ? ofDevice.apply(Reading.UTILIZATION) : workOf(holder).busyRatio(),
        isAlone ? ofDevice.apply(Reading.MEMORY_USED) : workOf(holder).peakBytes());
  }

  /** Whether its processes were busy, or its device with no other job on it. */
  boolean showsAtWork(Holder holder) {
    if (workOf(holder).busyRatio().orElse(0) > BUSY_RATIO) {
      return true;
    }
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
