package org.zesd.internal.cli.energy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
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
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Findings;
import org.zesd.internal.report.Format;
import org.zesd.internal.report.Phase;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.ReportText;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;

/**
 * One job's reports from many nodes. It keeps a little for each report, and none of its devices.
 */
public final class Sum implements AutoCloseable {

  private static final int RANK_COLUMN = 1;

  private final @Nullable Integer expectedNodes;
  private final Set<String> nodes = new LinkedHashSet<>();
  private final Overlaps overlaps = new Overlaps();
  private final Map<String, Phase> phases = new LinkedHashMap<>();
  private final Set<Integer> ranks = new HashSet<>();
  private int expectedRanks;

  /** Not a number once a report has no bound, as a share has none. */
  private double errorJoules;

  private final Map<Boolean, String> bySimulated = new HashMap<>();
  private final Set<String> jobs = new TreeSet<>();
  private final Table rows =
      new Table(Column.row(List.of("NODE", "RANK", "DEVICES", "TIME"), Column::heading, ""));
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

  /** A node may have several reports if they cover different devices, or are of different ranks. */
  public void add(String name, Report report) throws IOException {
    Overlaps.Rest rest = overlaps.add(name, report);
    Optional.ofNullable(report.labels().wholeJobId())
        .filter(id -> !id.isEmpty())
        .ifPresent(jobs::add);
    if (jobs.size() > 1) {
      throw new Failure("the reports are of different jobs: " + String.join(", ", jobs));
    }
    include(name, report.node(), rest.report(), report.devices());
    addReasons(report.node(), rest.doubts());
    Optional.ofNullable(report.labels().rank()).ifPresent(ranks::add);
    expectedRanks = Math.max(expectedRanks, Objects.requireNonNullElse(report.labels().ranks(), 0));
    attemptsOf("").add(Optional.empty(), report.seconds());
  }

  /** For a line of a job log. {@code task} tells the tasks of an array apart, and is else "". */
  void addRun(String name, String task, Report report) throws IOException {
    attemptsOf(task).add(report.start(), report.seconds());
    include(name, (report.node() + " " + task).strip(), report, report.devices());
  }

  void requireOneTime() {
    overlaps.requireOneTime();
  }

  private Attempts attemptsOf(String task) {
    return attemptsByJob.computeIfAbsent(task, any -> new Attempts());
  }

  private void include(String name, String place, Report report, List<DeviceReport> used)
      throws IOException {
    nodes.add(report.host());
    report.phases().forEach(phase -> phases.merge(phase.name(), phase, Phase::plus));
    if (report.simulated() != null) {
      bySimulated.putIfAbsent(report.simulated(), name);
    }
    if (bySimulated.size() > 1) {
      throw new Failure(
          bySimulated.get(true) + " is simulated, and " + bySimulated.get(false) + " is real");
    } else if (expectedNodes != null && nodes.size() > expectedNodes) {
      throw new Failure("the reports are from more nodes than --expect-nodes says");
    }
    Total own = Total.of(report);
    total.add(own);
    boolean hasShares = report.devices().stream().anyMatch(part -> part.share() != null);
    errorJoules +=
        hasShares
            ? Double.NaN
            : report.devices().isEmpty() ? 0 : report.errorJoules().orElse(Double.NaN);
    includesOthers |= report.sharing() == null;
    findings.add(place + ": ", report);
    Integer ownCode = report.labels().exitCode();
    if (ownCode != null) {
      exitCode = Math.max(ownCode, Objects.requireNonNullElse(exitCode, 0));
    }
    rows.add(
        Column.row(
            List.of(
                place,
                Objects.toString(report.labels().rank(), "-"),
                used.stream().map(part -> part.source().id()).collect(joining(",")),
                Units.of(report.seconds(), "s")),
            column -> column.cell(own),
            !report.isBilledInFull()
                ? "incomplete"
                : used.size() > report.devices().size() ? "counted for another rank" : ""));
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
    return nodes.isEmpty();
  }

  public OptionalDouble joules() {
    return total.get(Column.ENERGY_JOULES);
  }

  private OptionalDouble seconds() {
    return DeviceReport.rounded(
        attemptsByJob.values().stream()
            .flatMapToDouble(task -> task.seconds().stream())
            .reduce(Double::sum));
  }

  private Stream<String> missing() {
    List<String> missing = new ArrayList<>();
    if (expectedNodes != null && nodes.size() < expectedNodes) {
      missing.add("only " + nodes.size() + " of " + expectedNodes + " nodes have a report");
    }
    if (ranks.size() < expectedRanks) {
      missing.add("only " + ranks.size() + " of " + expectedRanks + " ranks have a report");
    }
    return missing.stream();
  }

  /** A report that is missing has taken its regions with it. */
  private List<Phase> phases() {
    boolean areAllThere = missing().findAny().isEmpty();
    return phases.values().stream()
        .map(phase -> areAllThere ? phase : phase.atLeast(phase.joules()))
        .toList();
  }

  public boolean isComplete() {
    return missing().findAny().isEmpty() && reasons.isEmpty();
  }

  private Stream<String> reasons() throws IOException {
    return Stream.concat(missing(), reasons.lines());
  }

  void writeJson(OutputStream out) throws IOException {
    Stream<String> allReasons = reasons();
    Stream<JsonWriter.Written> allDevices = devices.lines().map(JsonWriter.Written::new);
    JsonWriter.document(
        out,
        json -> {
          Format.SUM.begin(json).field("nodes", nodes);
          json.field("expected_nodes", expectedNodes).field("seconds", seconds());
          Map<String, OptionalDouble> figures = total.figures();
          json.field("energy_joules", figures.remove("energy_joules"))
              .field("complete", isComplete());
          figures.forEach(json::field);
          json.field(
              "error_joules",
              isComplete() && !Double.isNaN(errorJoules)
                  ? DeviceReport.rounded(errorJoules)
                  : OptionalDouble.empty());
          json.fieldIfPresent("exit_code", exitCode).field("reasons", allReasons);
          json.field("simulated", bySimulated.keySet().stream().findAny());
          json.field("scope", Report.scope(includesOthers)).field("devices", allDevices);
          json.objects("phases", phases(), phase -> phase.write(json));
        });
  }

  void writeText(PrintStream out) throws IOException {
    rows.sortByNumber(RANK_COLUMN);

    out.print(
        ReportText.headline(
                "on " + Units.count(nodes.size(), "node"), joules(), seconds(), isComplete())
            + rows
            + Phase.table(phases()));
    findings.lines().forEach(out::println);
    Stream.concat(missing(), causes.lines()).map(ReportText::incomplete).forEach(out::print);
    out.print(ReportText.footer(includesOthers, bySimulated.containsKey(true)));
  }

  @Override
  public void close() throws IOException {
    devices.close();
    reasons.close();
  }
}
