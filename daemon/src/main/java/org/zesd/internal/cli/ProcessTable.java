package org.zesd.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.zesd.internal.client.Processes;
import org.zesd.internal.os.Subprocess;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;

/** The processes on the GPUs as lines, for {@code zesd ps} and {@code zesd top}. */
public final class ProcessTable {
  private static final int WIDEST_COMMAND = 120;

  private final Map<Long, String> users = new HashMap<>();

  /** Any table, with its heading first, and then what is not shown. */
  public List<String> lines(Processes reply) {
    Table table =
        new Table(
            "DEVICE", "PID", "USER", "COMPUTE", "MEDIA", "MEMORY", "JOB", "CONTAINER", "COMMAND");
    List<Map.Entry<String, Processes.Entry>> shown = new ArrayList<>();
    Map<String, List<String>> unknown = new TreeMap<>();

    long hidden = 0;
    for (Processes.OfDevice device : reply.devices()) {
      Stream.ofNullable(device.processes())
          .flatMap(List::stream)
          .forEach(process -> shown.add(Map.entry(device.id(), process)));
      hidden += Objects.requireNonNullElse(device.hidden(), 0L);
      for (String reason : device.unavailable().values()) {
        unknown.computeIfAbsent(reason, same -> new ArrayList<>()).add(device.id());
      }
    }
    shown.sort(
        Comparator.comparingDouble(
            row -> -Objects.requireNonNullElse(row.getValue().utilizationRatio(), 0.0)));
    shown.forEach(row -> add(table, row.getKey(), row.getValue()));
    List<String> lines = new ArrayList<>(shown.isEmpty() ? List.of() : table.lines().toList());
    if (hidden > 0) {
      lines.add(
          hidden == 1
              ? "1 process of another user is hidden."
              : hidden + " processes of other users are hidden.");
    }
    unknown.forEach(
        (reason, ids) ->
            lines.add(
                Text.printable(
                    "There may be others on " + String.join(", ", ids) + ": " + reason + ".")));
    return lines.isEmpty() ? List.of("No process uses a GPU.") : lines;
  }

  private void add(Table table, String device, Processes.Entry process) {
    table.add(
        device,
        Objects.toString(process.pid(), "-"),
        process.uid() == null ? "-" : users.computeIfAbsent(process.uid(), ProcessTable::user),
        Units.percent(Units.optional(process.computeUtilizationRatio())),
        Units.percent(Units.optional(process.mediaUtilizationRatio())),
        Units.bytes(process.driverReportedMemoryBytes()),
        Objects.requireNonNullElse(process.job(), "-"),
        Objects.requireNonNullElse(process.container(), "-"),
        command(process));
  }

  /** Its name and its arguments, as far as a line has room. */
  private static String command(Processes.Entry process) {
    // The kernel cuts the name short, and a server may have put a whole title into its first word.
    String name =
        Stream.ofNullable(process.arguments())
            .flatMap(words -> words.stream().limit(1))
            .map(
                first ->
                    first.startsWith("/") && !first.contains(" ")
                        ? first.substring(first.lastIndexOf('/') + 1)
                        : first)
            .filter(first -> !first.isEmpty())
            .findAny()
            .orElse(Objects.requireNonNullElse(process.command(), "-"));
    String line =
        Stream.concat(
                Stream.of(name),
                Stream.ofNullable(process.arguments()).flatMap(words -> words.stream().skip(1)))
            .collect(joining(" "));
    return line.length() <= WIDEST_COMMAND ? line : line.substring(0, WIDEST_COMMAND - 3) + "...";
  }

  /** Java cannot look a number up in the system's user database. */
  private static String user(long uid) {
    try {
      ProcessBuilder getent = new ProcessBuilder("getent", "passwd", Long.toString(uid));
      String entry = Subprocess.run(getent, Duration.ofSeconds(2), 4096).output().toString(UTF_8);
      return entry.contains(":") ? entry.substring(0, entry.indexOf(':')) : Long.toString(uid);
    } catch (IOException e) {
      return Long.toString(uid);
    }
  }
}
