package org.zesd.internal.cli.top;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.zesd.internal.cli.AnyDaemonOptions;
import org.zesd.internal.cli.ClientOptions;
import org.zesd.internal.client.Telemetry;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Text;
import org.zesd.internal.os.Threads;
import org.zesd.internal.text.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Show live readings of each card and tile.",
    footer = {
      "",
      "Keys: q quits, t and p show or hide tiles and processes, j and k scroll. When",
      "its output is not a terminal, it prints one table.",
      "Example: zesd top"
    })
public final class TopCommand implements Runnable {
  private static final Duration REFRESH = Duration.ofSeconds(1);

  @Mixin private AnyDaemonOptions client;

  @Option(names = "--json", description = "Print the daemon's JSON, once.")
  private boolean json;

  @Override
  public void run() {
    if (json) {
      client.print("/v1/telemetry");
      return;
    }
    Telemetry telemetry = client.get().telemetry();
    DaemonText text = new DaemonText(client.get());
    if (Terminal.isPresent()) {
      watch(telemetry, text);
      return;
    }
    List<Row> rows = Row.allOf(telemetry);
    System.out.print(rows.isEmpty() ? "No devices; zesd doctor says why.\n" : table(rows));
    problems().forEach(problem -> System.out.println("Problem: " + problem));
    text.notes().forEach(System.out::println);
    ClientOptions.noteIfSimulated(telemetry.simulated());
  }

  private List<String> problems() {
    return client.get().status().problems().stream()
        .map(problem -> Text.printable(problem.line()))
        .toList();
  }

  private static Table table(List<Row> rows) {
    Map<String, Function<Row, String>> columns = new LinkedHashMap<>();
    columns.put("ID", Row::id);
    columns.put("BUSY", row -> row.textOrReason(Reading.UTILIZATION));
    columns.put("POWER", row -> row.textOrReason(Reading.POWER_DRAW));
    columns.put("MEMORY", row -> row.textOrReason(Reading.MEMORY_USED));
    columns.put("TEMP", row -> row.textOrReason(Reading.TEMPERATURE));
    columns.put("CLOCK", row -> row.textOrReason(Reading.FREQUENCY));
    if (Row.anyHas(rows, Reading.MEDIA_UTILIZATION)) {
      columns.put("MEDIA", row -> row.text(Reading.MEDIA_UTILIZATION).orElse("-"));
    }
    if (Row.anyHas(rows, Reading.FAN)) {
      columns.put("RPM", row -> row.text(Reading.FAN).orElse("-"));
    }
    columns.put(
        "STATE",
        row -> row.state() + (row.healthReasons().isEmpty() ? "" : ": " + row.healthReasons()));
    if (rows.stream().anyMatch(row -> !row.jobs().isEmpty())) {
      columns.put("JOB", Row::jobs);
    }
    Table table = new Table(columns.keySet().toArray(String[]::new));
    rows.forEach(
        row ->
            table.add(
                columns.values().stream().map(cell -> cell.apply(row)).toArray(String[]::new)));
    return table;
  }

  private void watch(Telemetry first, DaemonText text) {
    Screen screen = new Screen(Palette.of(System.getenv()), client.get().history());
    screen.show(first, problems(), text.notes(), text.processes());
    try (Terminal terminal = new Terminal()) {
      // The daemon is asked on another thread, so that keys work while it is slow to answer.
      Threads.start("refresh", () -> refresh(screen, terminal, text));
      for (char key = Terminal.REDRAW; key != 'q'; key = terminal.nextKey(REFRESH)) {
        screen.press(key);
        Terminal.Size size = terminal.size();
        terminal.draw(screen.lines(size.columns(), size.rows()));
      }
    }
  }

  private void refresh(Screen screen, Terminal terminal, DaemonText text) {
    while (true) {
      LockSupport.parkNanos(REFRESH.toNanos());
      try {
        screen.show(client.get().telemetry(), problems(), text.notes(), text.processes());
      } catch (Failure failure) {
        screen.showUnreachable(String.valueOf(failure.getMessage()));
      }
      terminal.wake();
    }
  }
}
