package org.zesd.internal.server.rest;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.DeviceProcess;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;

/** The processes that one user may see, as lines for people. */
final class ProcessTable {
  private static final int WIDEST_COMMAND = 120;

  /** The names of so many fit into a request. */
  private static final int MOST_USERS = 60;

  private record Row(DeviceSnapshot device, DeviceProcess process) {}

  private final Snapshot node;
  private final List<Row> rows = new ArrayList<>();
  private long hidden;

  ProcessTable(Snapshot node, long uid) {
    this.node = node;
    for (DeviceSnapshot device : node.devices()) {
      List<DeviceProcess> visible = ProcessesJson.visibleTo(uid, node, device);
      visible.forEach(process -> rows.add(new Row(device, process)));
      hidden +=
          Math.max(
              0, (long) Target.of(device).get(Reading.PROCESS_COUNT).number() - visible.size());
    }
    rows.sort(Comparator.comparingDouble(row -> -row.process.utilization().number()));
  }

  /** The daemon asks no name service, which can hang, so the caller looks these up. */
  List<String> uids() {
    return rows.stream()
        .flatMap(row -> Stream.ofNullable(row.process.uid()))
        .distinct()
        .limit(MOST_USERS)
        .map(String::valueOf)
        .toList();
  }

  /** Takes the users as {@code UID:NAME}. */
  List<String> lines(Collection<String> users) {
    Table table =
        new Table(
            "DEVICE", "PID", "USER", "COMPUTE", "MEDIA", "MEMORY", "JOB", "CONTAINER", "COMMAND");
    for (Row row : rows) {
      DeviceProcess process = row.process;
      table.add(
          row.device.id(),
          Long.toString(process.pid()),
          user(process.uid(), users),
          Units.percent(process.compute().value()),
          Units.percent(process.media().value()),
          Units.bytes(process.memory().value()),
          Objects.requireNonNullElse(ProcessesJson.jobOf(process, node, row.device), "-"),
          Objects.requireNonNullElse(process.container(), "-"),
          command(process));
    }
    List<String> lines = new ArrayList<>(rows.isEmpty() ? List.of() : table.lines().toList());
    if (hidden > 0) {
      lines.add(
          hidden == 1
              ? "1 process of another user is hidden."
              : hidden + " processes of other users are hidden.");
    }
    boolean seesAll =
        node.devices().stream()
            .map(device -> Target.of(device).get(Reading.PROCESS_COUNT))
            .allMatch(Sample::isPresent);
    return lines.isEmpty()
        ? List.of(seesAll ? "No process uses a GPU." : "No process was seen on a GPU.")
        : lines;
  }

  private static String user(@Nullable Long uid, Collection<String> users) {
    String prefix = uid + ":";
    return users.stream()
        .filter(user -> user.startsWith(prefix))
        .map(user -> user.substring(prefix.length()))
        .findAny()
        .orElse(Objects.toString(uid, "-"));
  }

  /** Its name and its arguments, as far as a line has room. */
  private static String command(DeviceProcess process) {
    // The kernel cuts the name short, and a server may have put a whole title into its first word.
    String name =
        process.words().stream()
            .limit(1)
            .map(
                first ->
                    first.startsWith("/") && !first.contains(" ")
                        ? first.substring(first.lastIndexOf('/') + 1)
                        : first)
            .filter(first -> !first.isEmpty())
            .findAny()
            .orElse(Objects.requireNonNullElse(process.command(), "-"));
    String line =
        Stream.concat(Stream.of(name), process.words().stream().skip(1)).collect(joining(" "));
    return line.length() <= WIDEST_COMMAND ? line : line.substring(0, WIDEST_COMMAND - 3) + "...";
  }
}
