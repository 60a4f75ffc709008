package org.zesd.internal.server.energy;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.Text;
import org.zesd.internal.report.Activity;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Labels;
import org.zesd.internal.report.Mark;
import org.zesd.internal.report.MarkedTotal;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.Source;

/**
 * The rules of a report. A complete figure is the difference of two estimates that samples stand
 * behind. Any other counts only from a sample after the start to one before the end, so that it is
 * never above the truth.
 */
public final class Reports {
  private final Snapshot snapshot;
  private final TotalsHistory history;
  private final Marks marks;

  public Reports(Snapshot snapshot, TotalsHistory history) {
    this.snapshot = snapshot;
    this.history = history;
    this.marks = new Marks(snapshot, history);
  }

  /** The targets of a mark, found by address, since ids may have come to mean other cards. */
  public static List<Target> targets(Mark mark, Snapshot snapshot) {
    return mark.totals().stream().flatMap(total -> total.source().in(snapshot).stream()).toList();
  }

  public Report since(Mark start, long end, Labels labels) {
    if (!start.bootId().equals(Machine.BOOT_ID)) {
      return empty(start, labels, "the node has rebooted since the start");
    } else if (start.simulated() != snapshot.probe().simulated()) {
      return empty(start, labels, "the devices were simulated at one end only");
    } else if (end < start.nanos()) {
      return empty(start, labels, "the start is later than the end");
    }
    List<DeviceReport> devices = new ArrayList<>();
    for (MarkedTotal first : start.totals()) {
      devices.add(
          first
              .source()
              .in(snapshot)
              .map(target -> device(first, target, start.nanos(), end))
              .orElseGet(() -> DeviceReport.unknown(first.source(), DeviceReport.MISSING)));
    }
    List<String> reasons =
        new ArrayList<>(
            devices.isEmpty() ? List.of("no device was selected") : Report.faults(devices));
    start.uncounted().forEach(card -> reasons.add("the daemon cannot read " + card));
    return new Report(
        labels,
        start.node(),
        start.simulated(),
        start.at(),
        null,
        DeviceReport.rounded((double) (end - start.nanos()) / 1e9),
        DoubleStream.concat(
                start.resolutionSeconds().stream(),
                marks.resolution(targets(start, snapshot), end).stream())
            .max(),
        devices,
        reasons);
  }

  private static Report empty(Mark start, Labels labels, String reason) {
    OptionalDouble none = OptionalDouble.empty();
    return new Report(
        labels,
        start.node(),
        start.simulated(),
        start.at(),
        null,
        none,
        none,
        List.of(),
        List.of(reason));
  }

  private DeviceReport device(MarkedTotal first, Target target, long start, long end) {
    DeviceReport energy = energy(first, target, start, end);
    return energy.with(
        new ActivityRules(first, marks.total(target, end), target, start, end).of(energy));
  }

  private DeviceReport energy(MarkedTotal first, Target target, long start, long end) {
    Source source = first.source();
    EnergyTotal total = target.energy().orElse(null);
    Estimate last = history.energy(target, end).orElse(null);
    MarkedTotal.Energy marked = first.energy();
    if (total == null || last == null) {
      return DeviceReport.unknown(source, absence(first, target));
    } else if (first.epoch() != null && !first.epoch().equals(total.epoch())) {
      return DeviceReport.unknown(source, DeviceReport.NEW_EPOCH);
    }
    boolean plausible = total.implausibleNanos() <= start;
    boolean sameSource =
        marked == null || marked.source() == null || marked.source().equals(total.source());
    if (marked != null
        && plausible
        && sameSource
        && !marked.guessed()
        && !last.guessed()
        && marked.unmeasuredSeconds() == EnergyAccount.toMicro(last.unmeasuredSeconds())) {
      return whole(source, total, last.amount() - marked.joules(), (double) (end - start) / 1e9);
    }
    double least = last.atLeast() - joulesAtMost(marked, target, start).orElse(last.amount());
    if (!plausible) {
      least -= total.doubtfulJoules() - (marked == null ? 0 : marked.doubtfulJoules());
    }
    String gap = sameSource ? DeviceReport.UNMEASURED : DeviceReport.SOURCE_CHANGED;
    return new DeviceReport(
        source,
        least >= 0.001 ? OptionalDouble.of(Math.floor(least * 1e3) / 1e3) : OptionalDouble.empty(),
        OptionalDouble.empty(),
        plausible ? gap : DeviceReport.IMPLAUSIBLE,
        sameSource ? total.source() : null,
        Activity.UNKNOWN);
  }

  private static DeviceReport whole(
      Source source, EnergyTotal total, double joules, double seconds) {
    // A card that is awake never uses nothing, so its counter has only just stopped.
    if (EnergyAccount.toMicro(joules) <= 0) {
      return DeviceReport.unknown(source, DeviceReport.IMPLAUSIBLE);
    }
    return new DeviceReport(
        source,
        DeviceReport.rounded(joules),
        seconds > 0 ? DeviceReport.rounded(joules / seconds) : OptionalDouble.empty(),
        null,
        total.source(),
        Activity.UNKNOWN);
  }

  private OptionalDouble joulesAtMost(
      MarkedTotal.@Nullable Energy marked, Target target, long start) {
    return marked != null && marked.atMost().isPresent()
        ? marked.atMost()
        : history.energyAtMost(target, start);
  }

  /** A device has no counter only if it has none at both ends. */
  private static String absence(MarkedTotal first, Target target) {
    Reason now = Marks.absence(target);
    if (now != Reason.UNSUPPORTED) {
      return target.energy().isPresent() ? DeviceReport.UNMEASURED : Text.lower(now);
    } else if (first.reason() == null) {
      return DeviceReport.NEW_EPOCH;
    } else if (!first.reason().equals(Text.lower(Reason.UNSUPPORTED))) {
      return first.reason();
    }
    return target.device().identity().needsNoEnergyCounter()
        ? DeviceReport.NEEDS_NO_COUNTER
        : DeviceReport.NO_COUNTER;
  }
}
