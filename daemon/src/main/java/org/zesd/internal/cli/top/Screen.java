package org.zesd.internal.cli.top;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.top.Palette.Ink;
import org.zesd.internal.client.History;
import org.zesd.internal.client.Telemetry;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.os.Text;

/** What {@code zesd top} shows: a summary, a line for each card and tile, and notes. */
public final class Screen {
  private static final int BAR = 8;

  /** The columns that all but the two histories and the clock take. */
  private static final int FIXED_COLUMNS = 63;

  private static final int CLOCK_FROM_COLUMNS = 96;
  private static final int WIDEST_JOB = 12;
  private static final int ALWAYS_NOTES = 3;
  private static final long SILENT_NANOS = Duration.ofSeconds(4).toNanos();
  private static final List<Map.Entry<String, Reading>> SHOWN =
      List.of(
          Map.entry("busy", Reading.UTILIZATION),
          Map.entry("power", Reading.POWER_DRAW),
          Map.entry("memory", Reading.MEMORY_USED),
          Map.entry("temperature", Reading.TEMPERATURE));

  private final Palette palette;
  private final Trends trends;
  private List<Row> rows = List.of();
  private List<String> problems = List.of();
  private List<String> processes = List.of();
  private boolean showProcesses = true;
  private String sampledAt = "";
  private boolean simulated;
  private @Nullable String unreachable;
  private long answeredNanos;
  private boolean showTiles = true;
  private int scrolled;

  public Screen(Palette palette, History history) {
    this.palette = palette;
    this.trends = new Trends(history);
  }

  public synchronized void show(Telemetry telemetry, List<String> current, List<String> running) {
    processes = running;
    problems = current;
    rows = Row.allOf(telemetry);
    if (!sampledAt.equals(telemetry.sampledAt())) {
      trends.add(rows);
    }
    sampledAt = telemetry.sampledAt();
    simulated = telemetry.simulated();
    unreachable = null;
    answeredNanos = System.nanoTime();
  }

  public synchronized void showUnreachable(String why) {
    unreachable = Text.printable(why);
    trends.addGap();
  }

  public synchronized void press(char key) {
    switch (key) {
      case 't' -> showTiles = !showTiles;
      case 'p' -> showProcesses = !showProcesses;
      case 'j' -> scrolled++;
      case 'k' -> scrolled--;
      default -> {}
    }
  }

  public synchronized List<String> lines(int columns, int height) {
    Supplier<Line> line = () -> new Line(palette, columns);
    if (unreachable != null || System.nanoTime() - answeredNanos > SILENT_NANOS) {
      // Old values must not pass for live ones.
      return List.of(
          line.get().add(Ink.RED, "zesd is unreachable. Trying again; q quits.").toString(),
          line.get()
              .add(Ink.PLAIN, Objects.requireNonNullElse(unreachable, "it has stopped answering"))
              .toString());
    }
    List<Row> listed = rows.stream().filter(row -> showTiles || !row.tile()).toList();
    List<Line> notes = notes(line, Math.max(ALWAYS_NOTES, height - 3 - listed.size()));
    int room = Math.max(1, height - 3 - notes.size());
    scrolled = Math.max(0, Math.min(scrolled, listed.size() - room));
    List<Line> lines = new ArrayList<>(List.of(summary(line.get()), heading(line.get(), columns)));
    listed.stream()
        .skip(scrolled)
        .limit(room)
        .forEach(row -> lines.add(row(line.get(), row, columns)));
    lines.addAll(notes);
    lines.addAll(pane(line, height - 1 - lines.size()));
    lines.add(
        line.get()
            .add(
                Ink.FAINT,
                "q quit   t tiles   p processes"
                    + (listed.size() > room
                        ? "   j k scroll: rows "
                            + (scrolled + 1)
                            + "-"
                            + (scrolled + room)
                            + " of "
                            + listed.size()
                        : "")));
    return lines.stream().limit(height).map(Line::toString).toList();
  }

  /** The processes get the room that the devices leave. */
  private List<Line> pane(Supplier<Line> line, int room) {
    List<Line> pane = new ArrayList<>();
    int shown = !showProcesses ? 0 : processes.size() <= room ? processes.size() : room - 1;
    for (String text : processes.subList(0, Math.max(0, shown))) {
      pane.add(line.get().add(text.startsWith("DEVICE") ? Ink.HEADING : Ink.PLAIN, text));
    }
    if (showProcesses && room > 0 && shown < processes.size()) {
      pane.add(line.get().add(Ink.FAINT, "zesd ps lists all the processes"));
    }
    return pane;
  }

  private List<Row> cards() {
    return rows.stream().filter(row -> !row.tile()).toList();
  }

  private Line summary(Line line) {
    List<Row> cards = cards();
    Map<String, List<Row>> unwell =
        cards.stream()
            .filter(card -> !card.healthReasons().isEmpty() || card.state().equals("lost"))
            .collect(Collectors.groupingBy(Row::state, TreeMap::new, Collectors.toList()));
    DoubleSummaryStatistics power = total(Reading.POWER_DRAW);
    DoubleSummaryStatistics busy = total(Reading.UTILIZATION);
    line.add(Ink.YELLOW, simulated ? "SIMULATED " : "")
        .add(Ink.BOLD, "zesd: " + cards.size() + (cards.size() == 1 ? " device" : " devices"));
    line.add(
        Ink.GREEN, unwell.isEmpty() && problems.isEmpty() && !cards.isEmpty() ? ", all well" : "");
    line.add(Ink.YELLOW, problems.isEmpty() || !unwell.isEmpty() ? "" : ", but see below");
    unwell.forEach(
        (state, some) -> line.add(stateInk(some.get(0)), ", " + some.size() + " " + state));
    if (busy.getCount() > 0) {
      line.add(Ink.PLAIN, "   " + Math.round(100 * busy.getAverage()) + "% busy");
    }
    if (power.getCount() > 0) {
      line.add(
          Ink.PLAIN,
          "   " + (power.getCount() < cards.size() ? ">" : "") + Math.round(power.getSum()) + " W");
    }
    String time =
        LocalTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("HH:mm:ss"));
    return line.atTheEnd(Ink.FAINT, time);
  }

  private DoubleSummaryStatistics total(Reading reading) {
    return cards().stream()
        .flatMapToDouble(card -> card.number(reading).stream())
        .summaryStatistics();
  }

  /** With the blank after it, or 0 if no job runs. */
  private int jobWidth() {
    int longest = rows.stream().mapToInt(row -> row.jobs().length()).max().orElse(0);
    return longest == 0 ? 0 : Math.max("JOB".length(), Math.min(longest, WIDEST_JOB)) + 1;
  }

  private int trendWidth(int columns) {
    int spare = columns - FIXED_COLUMNS - jobWidth() - (columns >= CLOCK_FROM_COLUMNS ? 8 : 0);
    return Math.max(1, Math.min(Trends.POINTS, spare / 2));
  }

  private Line heading(Line line, int columns) {
    int trend = trendWidth(columns);
    line.cell(Ink.HEADING, -7, "ID")
        .cell(Ink.HEADING, -(BAR + 6 + trend), "BUSY")
        .cell(Ink.HEADING, -(6 + trend), "POWER");
    line.cell(Ink.HEADING, -(BAR + 8), "MEMORY, GiB").cell(Ink.HEADING, 4, "TEMP");
    if (columns >= CLOCK_FROM_COLUMNS) {
      line.cell(Ink.HEADING, 7, "CLOCK");
    }
    if (jobWidth() > 0) {
      line.cell(Ink.HEADING, 1 - jobWidth(), "JOB");
    }
    return line.cell(Ink.HEADING, -9, "STATE").atTheEnd(Ink.HEADING, "");
  }

  private Line row(Line line, Row row, int columns) {
    int trend = trendWidth(columns);
    Ink ink = row.tile() ? Ink.PLAIN : Ink.BOLD;
    line.cell(ink, -7, (row.tile() ? " " : "") + row.id());
    gauge(line, row, Reading.UTILIZATION, 1, 4);
    line.cell(Ink.CYAN, trend, trends.draw(row, Reading.UTILIZATION, 1, trend, palette));
    line.cell(ink, 5, row.text(Reading.POWER_DRAW).orElse("-"));
    line.cell(
        Ink.MAGENTA,
        trend,
        trends.draw(row, Reading.POWER_DRAW, trends.fullWatts(row), trend, palette));
    gauge(line, row, Reading.MEMORY_USED, row.number(Reading.MEMORY_SIZE).orElse(1), 7);
    line.cell(ink, 4, row.text(Reading.TEMPERATURE).orElse("-"));
    if (columns >= CLOCK_FROM_COLUMNS) {
      line.cell(ink, 7, row.text(Reading.FREQUENCY).orElse("-"));
    }
    if (jobWidth() > 0) {
      line.cell(ink, 1 - jobWidth(), row.jobs());
    }
    return line.add(stateInk(row), row.state());
  }

  private static void gauge(Line line, Row row, Reading reading, double full, int digits) {
    if (row.number(reading).isEmpty()) {
      line.cell(Ink.FAINT, -(BAR + 1 + digits), row.reason(reading));
    } else {
      line.bar(
          reading == Reading.UTILIZATION ? Ink.CYAN : Ink.BLUE,
          BAR,
          row.number(reading).orElse(0) / full);
      line.cell(row.tile() ? Ink.PLAIN : Ink.BOLD, digits, row.text(reading).orElse(""));
    }
  }

  private static Ink stateInk(Row row) {
    return switch (row.state()) {
      case "ok" -> Ink.GREEN;
      case "warning", "throttled" -> Ink.YELLOW;
      default -> Ink.RED;
    };
  }

  /** What is wrong with each card, and why readings are missing. */
  private List<Line> notes(Supplier<Line> line, int most) {
    List<Line> notes = new ArrayList<>();
    if (rows.isEmpty()) {
      notes.add(line.get().add(Ink.YELLOW, "No devices; zesd doctor says why."));
    }
    Map<String, List<Row>> byReasons =
        cards().stream()
            .filter(card -> !card.healthReasons().isEmpty())
            .sorted(Comparator.comparing(card -> card.state().equals("warning")))
            .collect(
                Collectors.groupingBy(Row::healthReasons, LinkedHashMap::new, Collectors.toList()));
    byReasons.forEach(
        (reasons, cards) ->
            notes.add(
                line.get()
                    .add(
                        stateInk(cards.get(0)),
                        reasons + ": " + cards.stream().map(Row::id).collect(joining(", ")))));
    problems.forEach(problem -> notes.add(line.get().add(Ink.YELLOW, problem)));
    List<String> missing = new ArrayList<>();
    for (Map.Entry<String, Reading> shown : SHOWN) {
      cards().stream()
          .filter(card -> card.number(shown.getValue()).isEmpty() && !card.state().equals("lost"))
          .map(card -> shown.getKey() + " " + card.reason(shown.getValue()))
          .distinct()
          .forEach(missing::add);
    }
    if (!missing.isEmpty()) {
      notes.add(line.get().add(Ink.FAINT, "Missing: " + String.join(", ", missing)));
    }
    if (notes.size() > most) {
      String rest = "and " + (notes.size() - most + 1) + " more, which zesd top | cat lists";
      notes.subList(most - 1, notes.size()).clear();
      notes.add(line.get().add(Ink.FAINT, rest));
    }
    return notes;
  }
}
