package org.zesd.internal.server.rest;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.Text;
import org.zesd.internal.os.User;

/**
 * What a table of the cards cannot show in a cell: why one is throttled, and why values are
 * missing.
 */
final class CardNotes {
  static final List<Reading> OF_CARDS =
      List.of(Reading.UTILIZATION, Reading.POWER_DRAW, Reading.MEMORY_USED, Reading.TEMPERATURE);

  private static final Map<Reading, String> NAMES =
      Map.of(
          Reading.UTILIZATION,
          "load",
          Reading.POWER_DRAW,
          "power",
          Reading.MEMORY_USED,
          "memory",
          Reading.TEMPERATURE,
          "temperature",
          Reading.PROCESS_COUNT,
          "other processes");

  private CardNotes() {}

  static List<String> throttling(Snapshot node) {
    Map<String, List<String>> byCause = new TreeMap<>();
    for (DeviceSnapshot device : node.devices()) {
      device.readings().all(Reading.CLOCK_THROTTLE).stream()
          .flatMap(clock -> clock.members().stream())
          .filter(reason -> !reason.endsWith("_range"))
          .map(CardNotes::cause)
          .distinct()
          .forEach(
              cause -> byCause.computeIfAbsent(cause, any -> new ArrayList<>()).add(device.id()));
    }
    return byCause.entrySet().stream()
        .map(cause -> "Throttled by " + cause.getKey() + ": " + String.join(", ", cause.getValue()))
        .toList();
  }

  private static String cause(String reason) {
    return switch (reason) {
      case "average_power", "burst_power", "power" -> "the power limit";
      case "thermal" -> "heat";
      case "current", "voltage" -> "the " + reason + " limit";
      default -> "the " + reason.replace('_', ' ');
    };
  }

  /** A line for each reason. A card that is down has a problem of its own. */
  static List<String> missing(Snapshot node, List<Reading> readings, boolean isPrivate) {
    Map<Reason, Map<List<String>, List<String>>> byReason = new EnumMap<>(Reason.class);
    for (Reading reading : readings) {
      Map<Reason, List<String>> ids = new EnumMap<>(Reason.class);
      for (DeviceSnapshot device : node.devices()) {
        Reason reason = Target.of(device).get(reading).reason();
        if (reason != null && device.facts().up()) {
          ids.computeIfAbsent(reason, any -> new ArrayList<>()).add(device.id());
        }
      }
      ids.forEach(
          (reason, cards) ->
              byReason
                  .computeIfAbsent(reason, any -> new LinkedHashMap<>())
                  .computeIfAbsent(cards, any -> new ArrayList<>())
                  .add(NAMES.get(reading)));
    }
    List<String> lines = new ArrayList<>();
    byReason.forEach(
        (reason, byCards) -> {
          String what =
              byCards.entrySet().stream()
                  .map(
                      cards ->
                          String.join(", ", cards.getValue())
                              + " of "
                              + String.join(", ", cards.getKey()))
                  .collect(joining("; "));
          lines.add(
              reason == Reason.FORBIDDEN
                  ? "Needs root: " + what + ". " + howToGetRoot(isPrivate)
                  : "Missing (" + Text.lower(reason) + "): " + what);
        });
    return lines;
  }

  private static String howToGetRoot(boolean isPrivate) {
    if (!isPrivate || User.UID == 0) {
      return "zesd doctor says what the daemon lacks.";
    }
    String launcher = Installation.file("bin/zesd").toString();
    return "Try: sudo "
        + (launcher.matches("[\\w/.+-]+") ? launcher : "'" + launcher.replace("'", "'\\''") + "'");
  }
}
