package org.zesd.internal.cli.energy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.zesd.internal.os.Failure;
import org.zesd.internal.report.CountedDevices;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Phase;
import org.zesd.internal.report.Report;

/** Sees that the reports of one run count each card or tile once, and are of one time. */
final class Overlaps {
  /** By how much ranks may start apart, and the clocks of nodes differ. */
  private static final double SLACK_SECONDS = 5;

  /** What a report counted, and the name by which to blame it. */
  private record Counted(
      String name, CountedDevices devices, int reportHash, int rank, double start, double end) {}

  /** A report without what other ranks have counted, and why that may leave out some energy. */
  record Rest(Report report, List<String> doubts) {}

  private final Map<String, List<Counted>> byNode = new HashMap<>();

  /** The nodes of a cluster have their cards at the same addresses, so they can share one. */
  private final Map<CountedDevices, CountedDevices> countedSets = new HashMap<>();

  Rest add(String name, Report report) throws IOException {
    List<Counted> neighbours = byNode.computeIfAbsent(report.host(), node -> new ArrayList<>(1));
    CountedDevices devices = new CountedDevices();
    report.devices().forEach(part -> devices.add(part.source()));
    double start =
        report.start().map(time -> (double) time.toEpochMilli() / 1e3).orElse(Double.NaN);
    Counted own =
        new Counted(
            name,
            countedSets.computeIfAbsent(devices, same -> same),
            report.devices().isEmpty() ? report.hashCode() : 0,
            Objects.requireNonNullElse(report.labels().rank(), -1),
            start,
            start + report.seconds().orElse(Double.NaN));
    List<DeviceReport> rest = new ArrayList<>(report.devices());
    Set<String> doubts = new LinkedHashSet<>();
    for (Counted other : neighbours) {
      List<DeviceReport> both =
          report.devices().stream().filter(part -> other.devices.overlaps(part.source())).toList();
      boolean areTwoRanks = own.rank >= 0 && other.rank >= 0 && own.rank != other.rank;
      if (report.devices().isEmpty()
          ? other.reportHash == own.reportHash
          : !both.stream().allMatch(part -> areTwoRanks && other.devices.covers(part.source()))) {
        throw new Failure(
            name + " duplicates " + other.name + ": both count devices of " + report.node());
      } else if (rest.removeAll(both)
          && Math.max(0, other.start - own.start) + Math.max(0, own.end - other.end)
              > 1 + 0.01 * (own.end - own.start)) {
        doubts.add(
            "rank "
                + own.rank
                + " ran for longer than rank "
                + other.rank
                + ", whose time counts for their device");
      }
    }
    neighbours.add(own);
    if (rest.size() == report.devices().size()) {
      return new Rest(report, List.of());
    }
    List<Phase> phases =
        report.phases().stream()
            .map(
                phase ->
                    new Phase(phase.name(), phase.count(), phase.seconds(), 0, 0, rest.isEmpty()))
            .toList();
    return new Rest(report.with(rest, phases), List.copyOf(doubts));
  }

  void requireOneTime() {
    List<Counted> all =
        byNode.values().stream()
            .flatMap(List::stream)
            .filter(each -> !Double.isNaN(each.end))
            .sorted(Comparator.comparingDouble(Counted::start))
            .toList();
    Counted last = null;
    for (Counted next : all) {
      if (last != null
          && next.start > last.end + (byNode.size() > 1 || next.rank >= 0 ? SLACK_SECONDS : 0)) {
        throw new Failure(
            next.name + " began after " + last.name + " had ended, so they are of different runs");
      }
      last = last == null || next.end > last.end ? next : last;
    }
  }
}
