package org.zesd.internal.top;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import org.zesd.internal.Text;
import org.zesd.internal.json.Json;
import org.zesd.internal.readings.Reading;

/** The telemetry of a card or a tile, in words. */
public record Row(Json readings, Json card, boolean tile) {
  private static final double GIB = 0x1p30;

  /** Every card, each followed by its tiles. */
  public static List<Row> allOf(Json reply) {
    List<Row> rows = new ArrayList<>();
    for (Json card : reply.get("devices").items()) {
      rows.add(new Row(card, card, false));
      card.get("tiles").items().forEach(tile -> rows.add(new Row(tile, card, true)));
    }
    return rows;
  }

  public String id() {
    return Text.printable(readings.get("id").text(""));
  }

  OptionalDouble number(Reading reading) {
    return readings.get(reading.declaration().field()).number();
  }

  /** The card's power limit, or a tile's share of it. */
  OptionalDouble fullWatts() {
    return new Row(card, card, false)
        .number(Reading.POWER_LIMIT).stream()
            .map(limit -> tile ? limit / card.get("tiles").items().size() : limit)
            .findFirst();
  }

  String reason(Reading reading) {
    return Text.printable(
        readings.get("unavailable").get(reading.declaration().field()).text("unknown"));
  }

  Optional<String> text(Reading reading) {
    OptionalDouble number = number(reading);
    if (number.isEmpty()) {
      return Optional.empty();
    }
    double value = number.getAsDouble();
    return Optional.of(
        switch (reading) {
          case UTILIZATION -> Math.round(100 * value) + "%";
          case POWER_DRAW -> Math.round(value) + "W";
          case TEMPERATURE -> Math.round(value) + "C";
          case FREQUENCY -> Math.round(value / 1e6) + "MHz";
          default -> memory(value, number(Reading.MEMORY_SIZE).orElse(value));
        });
  }

  public String textOrReason(Reading reading) {
    return text(reading)
        .map(text -> reading == Reading.MEMORY_USED ? text + "GiB" : text)
        .orElseGet(() -> reason(reading));
  }

  /** In GiB, with a decimal for a small card. */
  static String memory(double used, double size) {
    return String.format(
        Locale.ROOT, size < 31 * GIB ? "%.1f/%.0f" : "%.0f/%.0f", used / GIB, size / GIB);
  }

  /** A tile has no health of its own, but can be throttled. */
  public String state() {
    String health = Text.printable(readings.get("health").get("state").text("ok"));
    if (!tile && !readings.get("up").isTrue()) {
      return "lost";
    } else if (health.equals("ok") && readings.get("throttled").isTrue()) {
      return "throttled";
    }
    return tile ? "" : health;
  }

  public String healthReasons() {
    return state().equals("lost")
        ? ""
        : Text.printable(
            readings.get("health").get("reasons").items().stream()
                .map(reason -> reason.text(""))
                .collect(joining(", ")));
  }
}
