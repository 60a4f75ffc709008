package org.zesd.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.zesd.internal.client.Processes;
import org.zesd.internal.os.Subprocess;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;

/** The processes on the GPUs as lines, for {@code zesd ps} and {@code zesd top}. */
public final class ProcessTable {
  private final Map<Long, String> users = new HashMap<>();

  /** Any table, with its heading first, and then what is not shown. */
  public List<String> lines(Processes reply) {
    Table table = new Table("DEVICE", "PID", "USER", "MEMORY", "JOB", "COMMAND");
    Map<String, List<String>> unknown = new TreeMap<>();
    long shown = 0;
    long hidden = 0;
    for (Processes.OfDevice device : reply.devices()) {
      for (Processes.Entry process :
          Objects.requireNonNullElse(device.processes(), List.<Processes.Entry>of())) {
        shown++;
        table.add(
            device.id(),
            Objects.toString(process.pid(), "-"),
            process.uid() == null ? "-" : users.computeIfAbsent(process.uid(), ProcessTable::user),
            Units.bytes(process.driverReportedMemoryBytes()),
            Objects.requireNonNullElse(process.job(), "-"),
            Objects.requireNonNullElse(process.command(), "-"));
      }
      hidden += Objects.requireNonNullElse(device.hidden(), 0L);
      for (String reason : device.unavailable().values()) {
        unknown.computeIfAbsent(reason, same -> new ArrayList<>()).add(device.id());
      }
    }
    List<String> lines = new ArrayList<>(shown == 0 ? List.of() : table.lines().toList());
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
