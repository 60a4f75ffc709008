package org.zesd.internal.server.energy;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.model.totals.Sleep;
import org.zesd.internal.report.Mark;
import org.zesd.internal.report.Phase;
import org.zesd.internal.report.PhaseTally;
import org.zesd.internal.report.Source;

/** Adds the beginnings and ends of named regions to the phases of a mark. */
public final class Phases {
  /** Both keep a mark within the size of a request. */
  private static final int MOST_NAMES = 256;

  private static final int MOST_PARTS = 256;
  private static final int LONGEST_NAME = 64;
  private static final String OTHERS = "(others)";
  private static final double LEAST = 1e-4;

  /** One end of a region. */
  public enum Edge {
    BEGIN,
    END,
    /** Takes a beginning back, at the time of that. */
    UNDO
  }

  private final Mark mark;
  private final Snapshot snapshot;
  private final TotalsHistory history;
  private final Map<String, PhaseTally> byName = new LinkedHashMap<>();
  private int parts;

  /** It changes the mark's tallies. */
  public Phases(Mark mark, Snapshot snapshot, TotalsHistory history) {
    this.mark = mark;
    this.snapshot = snapshot;
    this.history = history;
    for (PhaseTally tally : mark.phases()) {
      byName.put(tally.name, tally);
      parts += tally.parts.size();
    }
  }

  /** {@code targets} is empty if the region's devices are unknown. */
  public void add(String fullName, Edge edge, long nanos, List<Target> targets) {
    String name =
        fullName.codePoints().limit(LONGEST_NAME).mapToObj(Character::toString).collect(joining());
    PhaseTally tally =
        byName.computeIfAbsent(
            byName.size() < MOST_NAMES || byName.containsKey(name) ? name : OTHERS,
            PhaseTally::new);
    int sign = edge == Edge.BEGIN ? -1 : 1;
    if (tally.open < sign) {
      tally.isComplete = false; // A forked child has ended it as well.
      return;
    }
    tally.open -= sign;
    tally.count += edge == Edge.END ? 1 : 0;
    tally.seconds += sign * (double) (nanos - mark.nanos()) / 1e9;
    tally.isComplete &= !targets.isEmpty();
    for (Target target : targets) {
      tally.devices.add(target.id());
      for (Term term : Term.withItsPart(target)) {
        partOf(tally, term.target(), edge)
            .ifPresentOrElse(
                part -> add(tally, part, term.target(), sign * term.weight(), nanos),
                () -> tally.isComplete = false);
      }
    }
    if (tally.open == 0) {
      settle(tally);
    }
  }

  private Optional<PhaseTally.Part> partOf(PhaseTally tally, Target target, Edge edge) {
    Source source = Source.of(target);
    Optional<PhaseTally.Part> known =
        tally.parts.stream().filter(part -> part.source.isSameAs(source)).findAny();
    EnergyTotal total = target.energy().orElse(null);
    if (known.isPresent() || total == null || edge != Edge.BEGIN || parts >= MOST_PARTS) {
      return known.filter(part -> total != null && part.epoch.equals(total.epoch()));
    }
    parts++;
    tally.parts.add(new PhaseTally.Part(source, total.epoch(), total.doubtfulJoules()));
    return Optional.of(tally.parts.get(tally.parts.size() - 1));
  }

  /** Where the total is not known, it is taken so that the phase gets too little. */
  private void add(
      PhaseTally tally, PhaseTally.Part part, Target target, double factor, long nanos) {
    EnergyTotal total = target.energy().orElseThrow();
    Estimate estimate = history.energy(target, nanos).orElse(null);
    double amount;
    if (estimate != null && !estimate.guessed()) {
      amount = estimate.amount();
      part.unmeasuredSeconds += factor * estimate.unmeasuredSeconds();
      tally.errorJoules += Math.abs(factor) * history.energyError(target, nanos).orElse(0);
    } else {
      tally.isComplete = false;
      amount =
          factor < 0
              ? history.energyAtMost(target, nanos).orElse(total.newest().amount())
              : estimate == null ? part.seenJoules : estimate.atLeast();
    }
    // A fault that came after a beginning and before this request is not in doubtfulAtFirst.
    tally.isComplete &= total.implausibleNanos() <= nanos;
    part.seenJoules = estimate == null ? part.seenJoules : estimate.atLeast();
    if (part.firstWeight == 0) {
      part.firstJoules = amount;
      part.firstWeight = -factor;
    }
    part.joules += factor * amount;
    part.weight -= factor;
  }

  private void settle(PhaseTally tally) {
    double joules = 0;
    boolean areAllClosed = true;
    for (PhaseTally.Part part : tally.parts) {
      Optional<EnergyTotal> total = part.source.in(snapshot).flatMap(Target::energy);
      double doubtful = total.map(now -> now.doubtfulJoules() - part.doubtfulAtFirst).orElse(0.0);
      joules += part.joules - Math.max(0, doubtful);
      Sleep.Waking waking =
          total.flatMap(now -> now.sleep().between(part.firstJoules, part.seenJoules)).orElse(null);
      if (waking != null) {
        joules -= waking.isTooMuch() ? part.firstWeight * waking.gain() : 0;
        tally.errorJoules += Math.abs(part.firstWeight) * waking.gain();
        tally.isComplete &= !waking.isTooMuch();
      }
      areAllClosed &= Math.abs(part.weight) < LEAST;
      tally.isComplete &= doubtful == 0 && Math.abs(part.unmeasuredSeconds) < LEAST;
    }
    tally.joules += areAllClosed ? Math.max(0, joules) : 0;
    tally.isComplete &= areAllClosed;
    parts -= tally.parts.size();
    tally.parts.clear();
  }

  public Mark toMark() {
    return mark.with(List.copyOf(byName.values()));
  }

  /** A region that is still open ends with the run. */
  List<Phase> endedAt(long end) {
    List<Phase> phases = new ArrayList<>();
    for (PhaseTally tally : byName.values()) {
      for (PhaseTally.Part part : tally.parts) {
        part.source
            .in(snapshot)
            .filter(
                target ->
                    target.energy().filter(total -> total.epoch().equals(part.epoch)).isPresent())
            .ifPresent(target -> add(tally, part, target, part.weight, end));
      }
      settle(tally);
      double seconds = tally.seconds + (double) tally.open * (double) (end - mark.nanos()) / 1e9;
      phases.add(
          new Phase(
              tally.name,
              tally.count + tally.open,
              Math.max(0, seconds),
              tally.joules,
              tally.errorJoules,
              tally.isComplete,
              List.copyOf(tally.devices)));
    }
    return phases;
  }
}
