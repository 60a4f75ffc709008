package org.zesd.internal.cli.energy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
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
  /** By how much the ranks of a node may start apart, and the clocks of nodes differ. */
  private static final double RANKS_SECONDS = 1;

  private static final double CLOCKS_SECONDS = 5;

  /** What a report counted, and the name by which to blame it. */
  private record Counted(
      String name, CountedDevices devices, int reportHash, int rank, double start, double end) {}

  /** A report without what other ranks have counted, and why that may leave out some energy. */
  record Rest(Report report, List<String> doubts) {}

  private final Map<String, Set<String>> devicesOfPhases = new HashMap<>();
  private final Map<String, List<Counted>> byNode = new HashMap<>();

  /** The nodes of a cluster have their cards at the same addresses, so they can share one. */
  private final Map<CountedDevices, CountedDevices> countedSets = new HashMap<>();

  /** Not a number if it is unknown. */
  private static double startOf(Report report) {
    try {
      return report
          .start()
          .map(time -> (double) time.getEpochSecond() + time.getNano() / 1e9)
          .orElse(Double.NaN);
    } catch (IOException unreadable) {
      return Double.NaN;
    }
  }

  Rest add(String name, Report report) {
    List<Counted> neighbours = byNode.computeIfAbsent(report.host(), node -> new ArrayList<>(1));
    CountedDevices devices = new CountedDevices();
    report.devices().forEach(part -> devices.add(part.source()));
    double start = startOf(report);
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
    return new Rest(
        report.with(
            rest, report.phases().stream().map(phase -> once(report.host(), phase)).toList()),
        List.copyOf(doubts));
  }

  /** Nothing tells whether two ranks had their regions on one device at the same time. */
  private Phase once(String node, Phase phase) {
    Set<String> counted =
        devicesOfPhases.computeIfAbsent(node + " " + phase.name(), any -> new HashSet<>());
    if (phase.devices().stream()
        .anyMatch(
            own ->
                counted.stream()
                    .anyMatch(
                        other ->
                            (own + ".").startsWith(other + ".") || other.startsWith(own + ".")))) {
      return phase.atLeast(0);
    }
    counted.addAll(phase.devices());
    return phase;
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
          && next.start
              > last.end
                  + (byNode.size() > 1 ? CLOCKS_SECONDS : next.rank >= 0 ? RANKS_SECONDS : 0)) {
        throw new Failure(
            next.name + " began after " + last.name + " had ended, so they are of different runs");
      }
      last = last == null || next.end > last.end ? next : last;
    }
  }
}
