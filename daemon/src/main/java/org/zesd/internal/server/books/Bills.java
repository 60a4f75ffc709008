package org.zesd.internal.server.books;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.os.Machine;
import org.zesd.internal.report.Activity;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Labels;
import org.zesd.internal.report.MarkedTotal;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.Share;
import org.zesd.internal.report.ShareRule;
import org.zesd.internal.report.Source;
import org.zesd.internal.server.energy.Marks;

/** Turns a job's record into its report. */
final class Bills {
  /** One device's row, and whether its share is whole. */
  private record Row(
      DeviceReport device, boolean isShareWhole, boolean isShared, Set<ShareRule> rules) {}

  private final Meters meters;
  private final boolean simulated;
  private final long openedNanos;

  Bills(Meters meters, boolean simulated, long openedNanos) {
    this.meters = meters;
    this.simulated = simulated;
    this.openedNanos = openedNanos;
  }

  /** Of a job whose cards have been booked up to its end. */
  Report last(JobRecord job) {
    boolean hasOverstayed = job.ending == JobRecord.Ending.OVERSTAYED;
    Function<Holder, Tally> tallies = holder -> hasOverstayed ? holder.whileAtWork : holder.tally;
    long end =
        hasOverstayed
            ? job.holders.stream()
                .map(tallies)
                .filter(tally -> tally.seconds() > 0)
                .mapToLong(Tally::untilNanos)
                .max()
                .orElse(job.startNanos)
            : job.knownUntil();
    return report(job, end, tallies, List.of(), true);
  }

  Report soFar(JobRecord job, long nanos, Function<Holder, Tally> tallies, List<String> doubts) {
    return report(job, nanos, tallies, doubts, false);
  }

  private Report report(
      JobRecord job,
      long end,
      Function<Holder, Tally> tallies,
      List<String> doubts,
      boolean isLast) {
    List<Row> rows =
        job.holders.stream().map(holder -> row(holder, tallies.apply(holder), end)).toList();
    List<DeviceReport> devices = rows.stream().map(Row::device).toList();
    List<String> reasons = new ArrayList<>(doubts);
    reasons.addAll(job.faults);
    job.strayedTo.forEach(
        id -> reasons.add("one of its processes used " + id + ", which it was not given"));
    if (devices.isEmpty() && reasons.isEmpty()) {
      reasons.add("no device was selected");
    }
    boolean areSharesWhole = reasons.isEmpty() && rows.stream().allMatch(Row::isShareWhole);
    // An end that is unknown explains that much already.
    boolean hasSeenEnd = job.ending == JobRecord.Ending.SEEN;
    reasons.addAll(
        Report.faults(
            devices.stream()
                .filter(
                    device ->
                        hasSeenEnd || !isLast || !DeviceReport.UNMEASURED.equals(device.reason()))
                .toList()));
    rows.stream()
        .filter(row -> !row.isShareWhole && row.device.isComplete())
        .forEach(
            row ->
                reasons.add(
                    "the job's share of "
                        + row.device.source().id()
                        + " is not known for all the time, so it is at least this"));
    List<Target> targets =
        job.holders.stream().flatMap(holder -> meters.find(holder.source).stream()).toList();
    return new Report(
        Labels.of(job.id, job.owner),
        Machine.name(),
        simulated,
        job.startedAt,
        isLast && hasSeenEnd ? JsonWriter.time(meters.snapshot.wallAt(end)) : null,
        isLast && !hasSeenEnd ? JsonWriter.time(meters.snapshot.sampledAt()) : null,
        DeviceReport.rounded((double) (end - job.startNanos) / 1e9),
        DoubleStream.concat(
                job.resolutionSeconds.stream(), meters.marks.resolution(targets, end).stream())
            .max(),
        devices,
        reasons,
        new Report.Sharing(
            rows.stream().anyMatch(Row::isShared),
            areSharesWhole,
            ShareRule.ofAll(
                rows.stream().flatMap(row -> row.rules.stream()).collect(Collectors.toSet()))),
        List.of());
  }

  private Row row(Holder holder, Tally tally, long end) {
    JobRecord job = holder.job;
    DeviceReport device = drawn(holder, tally, end);
    double drawn = device.joules().orElse(0);
    boolean isCard = holder.source.tile() == null && !holder.isVirtual();
    // The totals at the job's two ends can tell more than those in between, as across an outage.
    boolean takesTheUnbooked =
        !tally.hasMissed() && (job.isInherited || (isCard && job.startNanos >= openedNanos));
    double unbooked =
        takesTheUnbooked && device.joules().isPresent() ? drawn - tally.drawnJoules() : 0;
    double joules =
        tally.joules() + unbooked / (unbooked > 0 ? tally.unsureCrowd() : tally.crowd());
    joules = isCard ? Math.min(joules, drawn) : joules;
    boolean isWhole =
        (holder.needsNoCounter && !holder.isVirtual())
            || (takesTheUnbooked && isCard && tally.unsureCrowd() == 1 && device.isComplete())
            || (tally.isSure()
                && (device.isComplete()
                    || (!isCard && DeviceReport.NO_COUNTER.equals(device.reason()))));
    double seconds = Math.min(tally.seconds(), (double) (end - job.startNanos) / 1e9);
    Share share =
        new Share(
            joules >= 0.001 ? DeviceReport.rounded(joules) : OptionalDouble.empty(),
            DeviceReport.rounded(seconds).orElseThrow());
    boolean isShared = Math.max(tally.crowd(), holder.tally.crowd()) > 1;
    Activity activity =
        isShared || holder.isVirtual()
            ? tally.work().instead(device.activity())
            : device.activity();
    return new Row(device.with(share).with(activity), isWhole, isShared, tally.work().rules());
  }

  /** From the totals at the job's start if they give more, and else from what was booked. */
  private DeviceReport drawn(Holder holder, Tally tally, long end) {
    JobRecord job = holder.job;
    boolean isKnownToItsEnd =
        job.ending == JobRecord.Ending.SEEN || job.ending == JobRecord.Ending.NONE;
    if (!job.hasMarks && isKnownToItsEnd && tally.isSure() && tally.drawnJoules() > 0) {
      return DeviceReport.whole(
          holder.source, tally.drawnJoules(), (double) (end - job.startNanos) / 1e9, null);
    }
    MarkedTotal first = job.ending == JobRecord.Ending.OVERSTAYED ? null : holder.first;
    Target target = meters.find(holder.source).orElse(null);
    String absence =
        holder.needsNoCounter
            ? DeviceReport.NEEDS_NO_COUNTER
            : target == null && job.ending == JobRecord.Ending.SEEN
                ? DeviceReport.MISSING
                : DeviceReport.UNMEASURED;
    DeviceReport marked =
        first == null || target == null
            ? DeviceReport.unknown(holder.source, absence)
            : meters.reports.device(first, target, job.startNanos, end);
    boolean isWhole = marked.reason() == null;
    if (isWhole && job.ending != JobRecord.Ending.UNSEEN) {
      return marked;
    }
    double booked = tally.drawnJoules() - tally.slack();
    double least = marked.joules().orElse(0) - (isWhole ? tally.slack() : 0);
    return !isWhole && booked <= least
        ? marked
        : DeviceReport.atLeast(
                holder.source,
                Math.max(booked, least),
                Objects.requireNonNullElse(marked.reason(), absence),
                marked.energySource())
            .with(marked.activity());
  }

  /** Of a job whose time on this node is not known at all. */
  Report unmeasured(Job job, String reason) {
    List<DeviceReport> devices =
        job.targets(meters.snapshot).stream()
            .map(
                target ->
                    DeviceReport.unknown(
                        Source.of(target),
                        needsNoCounter(target)
                            ? DeviceReport.NEEDS_NO_COUNTER
                            : DeviceReport.UNMEASURED))
            .toList();
    OptionalDouble none = OptionalDouble.empty();
    return new Report(
        Labels.of(job.id(), job.owner()),
        Machine.name(),
        simulated,
        null,
        null,
        JsonWriter.time(meters.snapshot.sampledAt()),
        none,
        none,
        devices,
        Stream.concat(job.faults().stream(), Stream.of(reason)).toList(),
        new Report.Sharing(false, false, null),
        List.of());
  }

  static boolean needsNoCounter(Target target) {
    return target.device().identity().needsNoEnergyCounter()
        && Marks.absence(target) == Reason.UNSUPPORTED;
  }
}
