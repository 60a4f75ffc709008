package org.zesd.internal.server.energy;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.model.totals.Sleep;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.Text;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Labels;
import org.zesd.internal.report.Mark;
import org.zesd.internal.report.MarkedTotal;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.Share;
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
              .map(
                  target ->
                      withItsPart(device(first, target, start.nanos(), end), start, target, end))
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
        null,
        DeviceReport.rounded((double) (end - start.nanos()) / 1e9),
        DoubleStream.concat(
                start.resolutionSeconds().stream(),
                marks.resolution(targets(start, snapshot), end).stream())
            .max(),
        devices,
        reasons,
        null,
        new Phases(start, snapshot, history).endedAt(end));
  }

  /** The ranks on a card's tiles must add up to the card. */
  private DeviceReport withItsPart(DeviceReport tile, Mark start, Target target, long end) {
    if (!target.part().onTile() || start.neighbours().isEmpty()) {
      return tile;
    }
    double joules = 0;
    for (Term term : Term.withItsPart(target)) {
      Optional<Used> used =
          Stream.concat(start.totals().stream(), start.neighbours().stream())
              .filter(first -> first.source().isSameAs(Source.of(term.target())))
              .findAny()
              .map(first -> used(first, term.target(), start.nanos(), end))
              .filter(whole -> whole.reason() == null);
      if (used.isEmpty()) {
        return tile;
      }
      joules += term.weight() * used.get().joules();
    }
    double seconds = DeviceReport.rounded((double) (end - start.nanos()) / 1e9).orElseThrow();
    return tile.with(new Share(DeviceReport.rounded(Math.max(0, joules)), seconds));
  }

  private static Report empty(Mark start, Labels labels, String reason) {
    OptionalDouble none = OptionalDouble.empty();
    return new Report(
        labels,
        start.node(),
        start.simulated(),
        start.at(),
        null,
        null,
        none,
        none,
        List.of(),
        List.of(reason),
        null,
        List.of());
  }

  public DeviceReport device(MarkedTotal first, Target target, long start, long end) {
    DeviceReport energy = energy(first, target, start, end);
    return energy.with(
        new ActivityRules(first, marks.total(target, end), target, start, end).of(energy));
  }

  private DeviceReport energy(MarkedTotal first, Target target, long start, long end) {
    Used used = used(first, target, start, end);
    String reason = used.reason();
    String domain = target.energy().map(EnergyTotal::sourceIfAny).orElse(null);
    if (reason != null) {
      boolean isOfOneDomain =
          history.energy(target, end).isPresent()
              && hasOneSource(first, domain)
              && !reason.equals(DeviceReport.NEW_EPOCH);
      return DeviceReport.atLeast(
          first.source(), used.joules(), reason, isOfOneDomain ? domain : null);
    } else if (EnergyAccount.toMicro(used.joules()) <= 0
        && target.energy().orElseThrow().sleep().lastNanos() < start) {
      // A card that is awake never uses nothing, so its counter has only just stopped.
      return DeviceReport.unknown(first.source(), DeviceReport.IMPLAUSIBLE);
    }
    MarkedTotal.Energy marked = requireNonNull(first.energy());
    double ofItsSleep =
        target
            .energy()
            .orElseThrow()
            .sleep()
            .between(marked.joules(), marked.joules() + used.joules())
            .map(Sleep.Waking::gain)
            .orElse(0.0);
    OptionalDouble atStart = marked.errorJoules();
    OptionalDouble atEnd = history.energyError(target, end);
    return DeviceReport.whole(first.source(), used.joules(), (double) (end - start) / 1e9, domain)
        .within(
            atStart.stream()
                .flatMap(one -> atEnd.stream().map(other -> one + other + ofItsSleep))
                .findAny());
  }

  /** What two times that follow each other used never adds up to more than the two as one. */
  public Used used(MarkedTotal first, Target target, long start, long end) {
    EnergyTotal total = target.energy().orElse(null);
    Estimate last = history.energy(target, end).orElse(null);
    if (total == null || last == null) {
      return Used.atLeast(0, absence(first, target));
    }
    boolean sameEpoch = first.epoch() == null || first.epoch().equals(total.epoch());
    if (!sameEpoch && !Objects.equals(first.source().uuid(), Source.of(target).uuid())) {
      return Used.atLeast(0, DeviceReport.NEW_EPOCH);
    }
    MarkedTotal.Energy marked = sameEpoch ? first.energy() : null;
    boolean plausible = total.implausibleNanos() <= start;
    boolean sameSource = hasOneSource(first, total.source());
    double least = last.atLeast() - joulesAtMost(marked, target, start).orElse(last.amount());
    Sleep.Waking waking =
        marked == null ? null : total.sleep().between(marked.joules(), last.amount()).orElse(null);
    if (waking != null && waking.isTooMuch() && plausible) {
      // The counter went on in the sleep in which this time began, and nothing tells since when.
      return Used.atLeast(
          last.atLeast() - waking.fromJoules() - waking.gain(), DeviceReport.UNMEASURED);
    } else if (marked != null
        && plausible
        && sameSource
        && !marked.guessed()
        && !last.guessed()
        && marked.unmeasuredSeconds() == EnergyAccount.toMicro(last.unmeasuredSeconds())) {
      double joules = last.amount() - marked.joules();
      double endSlack = last.amount() - last.atLeast();
      return new Used(Math.max(0, joules), null, Math.max(0, joules - least - endSlack), endSlack);
    } else if (!plausible) {
      least -= total.doubtfulJoules() - (marked == null ? 0 : marked.doubtfulJoules());
    }
    String gap = sameSource ? DeviceReport.UNMEASURED : DeviceReport.SOURCE_CHANGED;
    return Used.atLeast(
        least, !sameEpoch ? DeviceReport.NEW_EPOCH : plausible ? gap : DeviceReport.IMPLAUSIBLE);
  }

  private static boolean hasOneSource(MarkedTotal first, @Nullable String now) {
    MarkedTotal.Energy marked = first.energy();
    return marked == null || marked.source() == null || marked.source().equals(now);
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
    Set<String> withoutOne = Set.of(Text.lower(Reason.ASLEEP), Text.lower(Reason.UNSUPPORTED));
    if (target.device().identity().needsNoEnergyCounter()
        && withoutOne.contains(Text.lower(now))
        && withoutOne.contains(String.valueOf(first.reason()))) {
      return DeviceReport.NEEDS_NO_COUNTER;
    } else if (now != Reason.UNSUPPORTED) {
      return target.energy().isPresent() ? DeviceReport.UNMEASURED : Text.lower(now);
    } else if (first.reason() == null) {
      return DeviceReport.NEW_EPOCH;
    } else if (!first.reason().equals(Text.lower(Reason.UNSUPPORTED))) {
      return first.reason();
    }
    return DeviceReport.NO_COUNTER;
  }
}
