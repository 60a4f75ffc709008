package org.zesd.internal.cli.energy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Failure;

/** One job's reports from many nodes. */
public record Sum(List<Report> reports, @Nullable Integer expectedNodes) {
  private record Filed(Path file, Report report) {}

  /** A node may have several reports if they cover different devices. */
  public static Sum read(List<Path> files, @Nullable Integer expectedNodes) {
    List<Report> reports = new ArrayList<>();
    Map<String, List<Filed>> byNode = new HashMap<>();
    Map<Boolean, Path> bySimulated = new HashMap<>();
    Set<String> jobs = new TreeSet<>();
    for (Path file : files) {
      Report report = Report.read(file, jobs::add);
      List<Filed> neighbours = byNode.computeIfAbsent(host(report), node -> new ArrayList<>());
      for (Filed other : neighbours) {
        if (overlap(report, other.report())) {
          throw new Failure(
              file + " duplicates " + other.file() + ": both count devices of " + report.node());
        }
      }
      neighbours.add(new Filed(file, report));
      if (report.simulated() != null) {
        bySimulated.putIfAbsent(report.simulated(), file);
      }
      reports.add(report);
    }
    if (jobs.size() > 1) {
      throw new Failure("the reports are of different jobs: " + String.join(", ", jobs));
    } else if (bySimulated.size() > 1) {
      throw new Failure(
          bySimulated.get(true) + " is simulated, and " + bySimulated.get(false) + " is real");
    } else if (expectedNodes != null && byNode.size() > expectedNodes) {
      throw new Failure(
          "the reports are from " + byNode.size() + " nodes, more than --expect-nodes says");
    }
    return new Sum(reports, expectedNodes);
  }

  /** Letter case, blanks and a final dot do not make another host. */
  private static String host(Report report) {
    return report.node().strip().replaceFirst("\\.$", "").toLowerCase(Locale.ROOT);
  }

  private static boolean overlap(Report a, Report b) {
    return a.equals(b)
        || a.devices().stream()
            .anyMatch(x -> b.devices().stream().anyMatch(y -> x.source().overlaps(y.source())));
  }

  public long nodes() {
    return reports.stream().map(Sum::host).distinct().count();
  }

  /** The longest report's time. */
  public OptionalDouble seconds() {
    return reports.stream().flatMapToDouble(report -> report.seconds().stream()).max();
  }

  public OptionalDouble joules() {
    return Report.total(reports.stream().flatMap(report -> report.devices().stream()).toList());
  }

  public Optional<Boolean> simulated() {
    return reports.stream().map(Report::simulated).filter(Objects::nonNull).findFirst();
  }

  /** Why it is incomplete; empty if it is complete. */
  public List<String> reasons() {
    List<String> reasons = new ArrayList<>();
    if (expectedNodes != null && nodes() < expectedNodes) {
      reasons.add("only " + nodes() + " of " + expectedNodes + " nodes have a report");
    }
    for (Report report : reports) {
      report.reasons().forEach(reason -> reasons.add(report.node() + ": " + reason));
    }
    return reasons;
  }

  public byte[] toJson() {
    List<Map.Entry<String, Usage>> devices =
        reports.stream()
            .flatMap(
                report -> report.devices().stream().map(usage -> Map.entry(report.node(), usage)))
            .toList();
    return Format.SUM.write(
        json -> {
          json.field("nodes", reports.stream().map(Sum::host).distinct().toList());
          json.field("expected_nodes", expectedNodes).field("seconds", seconds());
          json.field("energy_joules", joules()).field("complete", reasons().isEmpty());
          json.field("reasons", reasons()).field("simulated", simulated());
          json.field("scope", Report.SCOPE);
          json.objects(
              "devices", devices, each -> each.getValue().write(json.field("node", each.getKey())));
        });
  }
}
