package org.zesd.internal.server.rest;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Health;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;
import org.zesd.topology.Device;

/** The node as text, for {@code zesd} alone, {@code zesd ps} and {@code zesd top}. */
final class NodeTable {
  private enum View {
    NODE,
    PS,
    NOTES,
    PROCESSES,
    USERS
  }

  private final Query query;
  private final Snapshot node;
  private final boolean isPrivate;
  private final List<String> lines = new ArrayList<>();

  private NodeTable(Query query, boolean isPrivate) {
    this.query = query;
    this.node = query.snapshot();
    this.isPrivate = isPrivate;
  }

  static Body of(Query query, boolean isPrivate) {
    NodeTable table = new NodeTable(query, isPrivate);
    switch (query.variables().choice("view", View.NODE)) {
      case NODE -> table.addAll();
      case PS -> table.addPs();
      case NOTES -> table.addNotes();
      case PROCESSES -> table.addProcesses();
      case USERS ->
          query
              .uid()
              .ifPresent(uid -> table.lines.addAll(new ProcessTable(table.node, uid).uids()));
    }
    return Body.text(
        table.lines.stream().map(line -> Text.printable(line) + "\n").collect(joining()));
  }

  static String whyNoDevices(Snapshot node) {
    String simulate = "to try zesd without one, add --simulate aurora";
    return node.problem(ProblemCode.NO_GPU)
        .map(none -> none.detail() + "; " + simulate)
        .orElse(
            "no Intel GPU can be read"
                + node.problems().stream()
                    .limit(1)
                    .map(first -> " (" + first.detail() + ")")
                    .collect(joining())
                + "; see zesd doctor or, "
                + simulate);
  }

  private void addAll() {
    if (node.devices().isEmpty()) {
      lines.add("No devices: " + whyNoDevices(node));
    } else {
      cards().lines().forEach(lines::add);
      node.problems().stream()
          .filter(problem -> problem.code().isFatal())
          .forEach(
              problem -> lines.add("Problem: " + problem.detail() + "; " + problem.code().fix()));
      addNotes();
      lines.add("");
      addProcesses();
    }
    noteIfSimulated();
    lines.add("zesd top keeps this up to date, and zesd --help lists all commands.");
  }

  private void addNotes() {
    List<Reading> shown = new ArrayList<>(CardNotes.OF_CARDS);
    // A device that keeps no list of processes is no news.
    if (query.uid().isPresent()
        && node.devices().stream()
            .anyMatch(
                device ->
                    Target.of(device).get(Reading.PROCESS_COUNT).reason() != Reason.UNSUPPORTED)) {
      shown.add(Reading.PROCESS_COUNT);
    }
    lines.addAll(CardNotes.throttling(node));
    lines.addAll(CardNotes.missing(node, shown, isPrivate));
  }

  private void addPs() {
    lines.addAll(processes(ReadingRoutes.caller(query)));
    lines.addAll(CardNotes.missing(node, List.of(Reading.PROCESS_COUNT), isPrivate));
    noteIfSimulated();
  }

  /** Over TCP the daemon cannot tell who asks, and shows none. */
  private void addProcesses() {
    query.uid().ifPresent(uid -> lines.addAll(processes(uid)));
  }

  private List<String> processes(long uid) {
    return new ProcessTable(node, uid).lines(query.variables().items("users"));
  }

  private void noteIfSimulated() {
    if (node.probe().simulated()) {
      lines.add("These devices are simulated.");
    }
  }

  private Table cards() {
    Map<String, Function<Target, String>> columns = new LinkedHashMap<>();
    columns.put("ID", Target::id);
    columns.put("MODEL", NodeTable::model);
    columns.put("BUSY", card -> Units.percent(card.get(Reading.UTILIZATION).value()));
    if (anyHas(Reading.MEDIA_UTILIZATION)) {
      columns.put("MEDIA", card -> Units.percent(card.get(Reading.MEDIA_UTILIZATION).value()));
    }
    columns.put(
        "POWER",
        card ->
            outOf(card.get(Reading.POWER_DRAW), card.get(Reading.POWER_LIMIT), "%.0f", 1, " W"));
    columns.put(
        "MEMORY",
        card ->
            outOf(
                card.get(Reading.MEMORY_USED),
                card.get(Reading.MEMORY_SIZE),
                "%.1f",
                0x1p30,
                " GiB"));
    columns.put("TEMP", card -> whole(card.get(Reading.TEMPERATURE), " C"));
    if (anyHas(Reading.FAN)) {
      columns.put("FAN", card -> whole(card.get(Reading.FAN), " rpm"));
    }
    columns.put("HEALTH", NodeTable::health);
    Table table = new Table(columns.keySet().toArray(String[]::new));
    for (DeviceSnapshot device : node.devices()) {
      table.add(
          columns.values().stream()
              .map(cell -> cell.apply(Target.of(device)))
              .toArray(String[]::new));
    }
    return table;
  }

  private boolean anyHas(Reading reading) {
    return node.devices().stream().anyMatch(device -> Target.of(device).get(reading).isPresent());
  }

  /** Without the words that every model has. */
  private static String model(Target card) {
    return card.device()
        .identity()
        .texts()
        .getOrDefault(Device.Text.MODEL, "-")
        .replaceAll("Intel\\(R\\) |\\((TM|R)\\)|Data Center GPU | Graphics$", "");
  }

  private static String whole(Sample sample, String unit) {
    return sample.isPresent() ? Math.round(sample.number()) + unit : "-";
  }

  private static String outOf(Sample part, Sample most, String pattern, double scale, String unit) {
    Function<Sample, String> text =
        sample ->
            sample.isPresent() ? String.format(Locale.ROOT, pattern, sample.number() / scale) : "-";
    return text.apply(part)
        + (most.isPresent() ? "/" + text.apply(most) : "")
        + (part.isPresent() || most.isPresent() ? unit : "");
  }

  private static String health(Target card) {
    Health health = card.device().health();
    return Text.lower(health.state())
        + (health.reasons().isEmpty()
            ? ""
            : health.reasons().stream().map(Text::lower).collect(joining(", ", ": ", "")));
  }
}
