package org.zesd.internal.cli.top;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.zesd.internal.cli.ClientOptions;
import org.zesd.internal.cli.ProcessTable;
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

  @Mixin private ClientOptions client;

  @Option(names = "--json", description = "Print the daemon's JSON, once.")
  private boolean json;

  private final ProcessTable processTable = new ProcessTable();

  @Override
  public void run() {
    if (json) {
      client.print("/v1/telemetry");
      return;
    }
    Telemetry telemetry = client.get().telemetry();
    if (Terminal.isPresent()) {
      watch(telemetry);
      return;
    }
    List<Row> rows = Row.allOf(telemetry);
    System.out.print(rows.isEmpty() ? "No devices; zesd doctor says why.\n" : table(rows));
    problems().forEach(problem -> System.out.println("Problem: " + problem));
    ClientOptions.noteIfSimulated(telemetry.simulated());
  }

  private List<String> problems() {
    return client.get().status().problems().stream()
        .map(problem -> Text.printable(problem.line()))
        .toList();
  }

  /** Over TCP the daemon cannot tell who asks, and shows none. */
  private List<String> processes() {
    return client.get().usesTcp() ? List.of() : processTable.lines(client.get().processes());
  }

  private static Table table(List<Row> rows) {
    boolean anyJob = rows.stream().anyMatch(row -> !row.jobs().isEmpty());
    Table table =
        new Table("ID", "BUSY", "POWER", "MEMORY", "TEMP", "CLOCK", "STATE", anyJob ? "JOB" : "");
    for (Row row : rows) {
      table.add(
          row.id(),
          row.textOrReason(Reading.UTILIZATION),
          row.textOrReason(Reading.POWER_DRAW),
          row.textOrReason(Reading.MEMORY_USED),
          row.textOrReason(Reading.TEMPERATURE),
          row.textOrReason(Reading.FREQUENCY),
          row.state() + (row.healthReasons().isEmpty() ? "" : ": " + row.healthReasons()),
          row.jobs());
    }
    return table;
  }

  private void watch(Telemetry first) {
    Screen screen = new Screen(Palette.of(System.getenv()), client.get().history());
    screen.show(first, problems(), processes());
    try (Terminal terminal = new Terminal()) {
      // The daemon is asked on another thread, so that keys work while it is slow to answer.
      Threads.start("refresh", () -> refresh(screen, terminal));
      for (char key = Terminal.REDRAW; key != 'q'; key = terminal.nextKey(REFRESH)) {
        screen.press(key);
        Terminal.Size size = terminal.size();
        terminal.draw(screen.lines(size.columns(), size.rows()));
      }
    }
  }

  private void refresh(Screen screen, Terminal terminal) {
    while (true) {
      LockSupport.parkNanos(REFRESH.toNanos());
      try {
        screen.show(client.get().telemetry(), problems(), processes());
      } catch (Failure failure) {
        screen.showUnreachable(String.valueOf(failure.getMessage()));
      }
      terminal.wake();
    }
  }
}
