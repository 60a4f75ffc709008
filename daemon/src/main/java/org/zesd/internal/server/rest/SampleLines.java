package org.zesd.internal.server.rest;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.model.totals.TotalPoint;
import org.zesd.internal.server.energy.Estimate;
import org.zesd.internal.server.energy.Term;
import org.zesd.internal.server.energy.TotalsHistory;
import org.zesd.internal.server.http.Refusal;

/** The samples of a sum of totals, as lines for the libraries. */
final class SampleLines {
  /** What fits the library's buffer. */
  private static final int MOST = 700;

  /** The cards of one round are read within this time, and need only one line. */
  private static final long ONE_ROUND_NANOS = 20_000_000;

  private final List<Term> terms;
  private final TotalsHistory history;
  private final List<Long> times = new ArrayList<>();

  /** By their ends, the starts of the times in which one of the totals cannot be told. */
  private final NavigableMap<Long, Long> gaps = new TreeMap<>();

  SampleLines(List<Term> terms, TotalsHistory history, long since) {
    this.terms = terms;
    this.history = history;
    NavigableSet<Long> all = new TreeSet<>();
    long first = Long.MIN_VALUE;
    long last = Long.MAX_VALUE;
    for (Term term : terms) {
      List<TotalPoint> points = history.energySince(term.target(), since);
      noteGaps(points, term.target().energy().orElseThrow());
      points.forEach(point -> all.add(point.nanos()));
      first = Math.max(first, points.isEmpty() ? Long.MAX_VALUE : points.get(0).nanos());
      last =
          Math.min(last, points.isEmpty() ? Long.MIN_VALUE : points.get(points.size() - 1).nanos());
    }
    for (long time : first <= last ? all.subSet(first, true, last, true) : Set.<Long>of()) {
      if (terms.size() == 1
          || times.isEmpty()
          || time == last
          || time - times.get(times.size() - 1) > ONE_ROUND_NANOS) {
        times.add(time);
      }
    }
  }

  /** A counter that is frozen catches up at once when it moves again. */
  private void noteGaps(List<TotalPoint> points, EnergyTotal total) {
    boolean wasFrozen = false;
    for (int i = 1; i < points.size(); i++) {
      TotalPoint before = points.get(i - 1);
      TotalPoint point = points.get(i);
      boolean isFrozen =
          point.amount() == before.amount()
              && point.unmeasuredSeconds() == before.unmeasuredSeconds()
              && total.sleep().lastNanos() < point.nanos();
      if (point.afterGap()
          || ((isFrozen || wasFrozen) && total.implausibleNanos() >= before.nanos())) {
        gaps.put(point.nanos(), before.nanos());
      }
      wasFrozen = isFrozen;
    }
  }

  boolean isCutShort() {
    return times.size() > MOST;
  }

  void appendTo(StringBuilder lines, boolean withBounds) {
    for (int i = 0; i < Math.min(times.size(), MOST); i++) {
      long time = times.get(i);
      double joules = 0;
      double error = 0;
      double watts = 0;
      long stretch = 0;
      for (Term term : terms) {
        EnergyTotal total = term.target().energy().orElseThrow();
        Estimate estimate =
            history
                .energy(term.target(), time)
                .orElseThrow(() -> new Refusal(503, "the total has just begun anew"));
        joules += term.weight() * estimate.amount();
        error += term.weight() * history.energyError(term.target(), time).orElse(0);
        watts += term.weight() * total.grain().mostWatts();
        stretch +=
            ((long) total.epoch().hashCode() << 32)
                ^ Math.round(estimate.unmeasuredSeconds() * 1e6);
      }
      boolean isGap =
          i == 0
              || gaps.tailMap(times.get(i - 1), false).values().stream()
                  .anyMatch(start -> start < time);
      lines
          .append(time)
          .append(' ')
          .append(Math.round(joules * 1e6))
          .append(' ')
          .append(stretch)
          .append(isGap ? " 1" : " 0");
      if (withBounds) {
        lines
            .append(' ')
            .append((long) Math.ceil(error * 1e6))
            .append(' ')
            .append((long) Math.ceil(watts));
      }
      lines.append('\n');
    }
  }
}
