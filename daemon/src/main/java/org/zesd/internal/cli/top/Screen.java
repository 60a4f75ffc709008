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
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.top.Palette.Ink;
import org.zesd.internal.client.History;
import org.zesd.internal.client.Telemetry;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Paragraph;

/** What {@code zesd top} shows: a summary, a line for each card and tile, and notes. */
public final class Screen {
  private static final int ALWAYS_NOTES = 4;
  private static final long SILENT_NANOS = Duration.ofSeconds(4).toNanos();

  private final Palette palette;
  private final Trends trends;
  private List<Row> rows = List.of();
  private List<String> problems = List.of();
  private List<String> notes = List.of();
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

  public synchronized void show(
      Telemetry telemetry, List<String> current, List<String> remarks, List<String> running) {
    notes = remarks;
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
      String why = Objects.requireNonNullElse(unreachable, "it has stopped answering");
      return Stream.concat(
              Stream.of(line.get().add(Ink.RED, "zesd is unreachable. Trying again; q quits.")),
              Paragraph.wrap(why, columns).stream().map(part -> line.get().add(Ink.PLAIN, part)))
          .limit(height)
          .map(Line::toString)
          .toList();
    }
    List<Row> listed = rows.stream().filter(row -> showTiles || !row.tile()).toList();
    Columns layout = new Columns(rows, columns, palette, trends);
    List<Line> remarks = remarks(columns, Math.max(ALWAYS_NOTES, height - 3 - listed.size()));
    int room = Math.max(1, height - 3 - remarks.size());
    scrolled = Math.max(0, Math.min(scrolled, listed.size() - room));
    List<Line> lines = new ArrayList<>(List.of(summary(line.get()), layout.heading(line.get())));
    listed.stream()
        .skip(scrolled)
        .limit(room)
        .forEach(row -> lines.add(layout.row(line.get(), row)));
    lines.addAll(remarks);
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
        (state, some) -> line.add(some.get(0).stateInk(), ", " + some.size() + " " + state));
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

  /** What is wrong with each card, and why readings are missing. */
  private List<Line> remarks(int columns, int most) {
    List<Line> lines = new ArrayList<>();
    BiConsumer<Ink, String> add =
        (ink, text) ->
            Paragraph.wrap(text, columns)
                .forEach(part -> lines.add(new Line(palette, columns).add(ink, part)));
    if (rows.isEmpty()) {
      add.accept(Ink.YELLOW, "No devices; zesd doctor says why.");
    }
    cards().stream()
        .filter(card -> !card.healthReasons().isEmpty())
        .sorted(Comparator.comparing(card -> card.state().equals("warning")))
        .collect(Collectors.groupingBy(Row::healthReasons, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (reasons, cards) ->
                add.accept(
                    cards.get(0).stateInk(),
                    reasons + ": " + cards.stream().map(Row::id).collect(joining(", "))));
    problems.forEach(problem -> add.accept(Ink.YELLOW, problem));
    notes.forEach(note -> add.accept(Ink.FAINT, note));
    if (lines.size() > most) {
      lines.subList(most - 1, lines.size()).clear();
      add.accept(Ink.FAINT, "and more, which zesd top | cat lists");
    }
    return lines;
  }
}
