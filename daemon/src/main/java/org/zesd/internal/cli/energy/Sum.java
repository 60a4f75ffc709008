package org.zesd.internal.cli.energy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.jobs.Attempts;
import org.zesd.internal.cli.jobs.Column;
import org.zesd.internal.cli.jobs.Total;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Text;
import org.zesd.internal.report.Causes;
import org.zesd.internal.report.CountedDevices;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Findings;
import org.zesd.internal.report.Format;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.ReportText;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;

/**
 * One job's reports from many nodes. It keeps a little for each report, and none of its devices.
 */
public final class Sum implements AutoCloseable {
  /** What a report counted, and the name by which to blame it. */
  private record Counted(String name, CountedDevices devices, int reportHash) {}

  private final @Nullable Integer expectedNodes;
  private final Map<String, List<Counted>> byNode = new LinkedHashMap<>();

  /** The nodes of a cluster have their cards at the same addresses, so they can share one. */
  private final Map<CountedDevices, CountedDevices> countedSets = new HashMap<>();

  private final Map<Boolean, String> bySimulated = new HashMap<>();
  private final Set<String> jobs = new TreeSet<>();
  private final Table rows = new Table(Column.row("NODE", "TIME", Column::heading, ""));
  private final Total total = new Total();
  private final Map<String, Attempts> attemptsByJob = new HashMap<>();
  private final Findings findings = new Findings();
  private final Causes causes = new Causes();
  private @Nullable Integer exitCode;
  private boolean includesOthers;
  private final Spool devices = new Spool();
  private final Spool reasons = new Spool();

  public Sum(@Nullable Integer expectedNodes) throws IOException {
    this.expectedNodes = expectedNodes;
  }

  /** A node may have several reports if they cover different devices. */
  public void add(String name, Report report) throws IOException {
    requireNew(name, report);
    Optional.ofNullable(report.labels().wholeJobId())
        .filter(id -> !id.isEmpty())
        .ifPresent(jobs::add);
    if (jobs.size() > 1) {
      throw new Failure("the reports are of different jobs: " + String.join(", ", jobs));
    }
    include(name, report.node(), report);
    attemptsOf("").add(Optional.empty(), report.seconds());
  }

  /** For a line of a job log. {@code task} tells the tasks of an array apart, and is else "". */
  void addRun(String name, String task, Report report) throws IOException {
    attemptsOf(task).add(report.start(), report.seconds());
    include(name, (report.node() + " " + task).strip(), report);
  }

  private Attempts attemptsOf(String task) {
    return attemptsByJob.computeIfAbsent(task, any -> new Attempts());
  }

  private void include(String name, String place, Report report) throws IOException {
    byNode.putIfAbsent(report.host(), new ArrayList<>(1));
    if (report.simulated() != null) {
      bySimulated.putIfAbsent(report.simulated(), name);
    }
    if (bySimulated.size() > 1) {
      throw new Failure(
          bySimulated.get(true) + " is simulated, and " + bySimulated.get(false) + " is real");
    } else if (expectedNodes != null && byNode.size() > expectedNodes) {
      throw new Failure("the reports are from more nodes than --expect-nodes says");
    }
    Total own = Total.of(report);
    total.add(own);
    includesOthers |= report.sharing() == null;
    findings.add(place + ": ", report);
    Integer ownCode = report.labels().exitCode();
    if (ownCode != null) {
      exitCode = Math.max(ownCode, Objects.requireNonNullElse(exitCode, 0));
    }
    rows.add(
        Column.row(
            place,
            Units.of(report.seconds(), "s"),
            column -> column.cell(own),
            report.isBilledInFull() ? "" : "incomplete"));
    for (DeviceReport part : report.devices()) {
      devices.add(JsonWriter.document(json -> part.write(json.field("node", report.node()))));
    }
    addReasons(place, report.isBilledInFull() ? List.of() : report.reasons());
  }

  /** {@code place} is "" for reasons of the whole. */
  void addReasons(String place, List<String> more) throws IOException {
    causes.add(place, more);
    for (String reason : more) {
      reasons.add(
          (Text.printable(place.isEmpty() ? reason : place + ": " + reason) + "\n")
              .getBytes(UTF_8));
    }
  }

  boolean isEmpty() {
    return byNode.isEmpty();
  }

  private void requireNew(String name, Report report) {
    List<Counted> neighbours = byNode.computeIfAbsent(report.host(), node -> new ArrayList<>(1));
    int hash = report.devices().isEmpty() ? report.hashCode() : 0;
    for (Counted other : neighbours) {
      if (report.devices().isEmpty()
          ? other.reportHash == hash
          : report.devices().stream().map(DeviceReport::source).anyMatch(other.devices::overlaps)) {
        throw new Failure(
            name + " duplicates " + other.name + ": both count devices of " + report.node());
      }
    }
    CountedDevices counted = new CountedDevices();
    report.devices().forEach(part -> counted.add(part.source()));
    neighbours.add(new Counted(name, countedSets.computeIfAbsent(counted, same -> same), hash));
  }

  public OptionalDouble joules() {
    return total.get(Column.ENERGY_JOULES);
  }

  private OptionalDouble seconds() {
    OptionalDouble all =
        attemptsByJob.values().stream()
            .flatMapToDouble(task -> task.seconds().stream())
            .reduce(Double::sum);
    return all.isPresent() ? DeviceReport.rounded(all.getAsDouble()) : all;
  }

  private Optional<String> missingNodes() {
    return Optional.ofNullable(expectedNodes)
        .filter(expected -> byNode.size() < expected)
        .map(expected -> "only " + byNode.size() + " of " + expected + " nodes have a report");
  }

  public boolean isComplete() {
    return missingNodes().isEmpty() && reasons.isEmpty();
  }

  private Stream<String> reasons() throws IOException {
    return Stream.concat(missingNodes().stream(), reasons.lines());
  }

  void writeJson(OutputStream out) throws IOException {
    Stream<String> allReasons = reasons();
    Stream<JsonWriter.Written> allDevices = devices.lines().map(JsonWriter.Written::new);
    JsonWriter.document(
        out,
        json -> {
          Format.SUM.begin(json).field("nodes", byNode.keySet());
          json.field("expected_nodes", expectedNodes).field("seconds", seconds());
          total.figures().forEach(json::field);
          json.fieldIfPresent("exit_code", exitCode)
              .field("complete", isComplete())
              .field("reasons", allReasons);
          json.field("simulated", bySimulated.keySet().stream().findAny());
          json.field("scope", Report.scope(includesOthers)).field("devices", allDevices);
        });
  }

  void writeText(PrintStream out) throws IOException {
    String nodes = byNode.size() + (byNode.size() == 1 ? " node" : " nodes");
    out.print(ReportText.headline("on " + nodes, joules(), seconds(), isComplete()) + rows);
    findings.lines().forEach(out::println);
    Stream.concat(missingNodes().stream(), causes.lines())
        .map(ReportText::incomplete)
        .forEach(out::print);
    out.print(ReportText.footer(includesOthers, bySimulated.containsKey(true)));
  }

  @Override
  public void close() throws IOException {
    devices.close();
    reasons.close();
  }
}
