package org.zesd.internal.cli.top;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.zesd.internal.client.Telemetry;
import org.zesd.internal.model.HealthReason;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.os.Text;

/** The telemetry of a card or a tile, in words. */
public record Row(Telemetry.Values readings, Telemetry.Values card, boolean tile) {
  private static final double GIB = 0x1p30;

  /** Every card, each followed by its tiles. */
  public static List<Row> allOf(Telemetry reply) {
    List<Row> rows = new ArrayList<>();
    for (Telemetry.Values card : reply.devices()) {
      rows.add(new Row(card, card, false));
      card.parts().forEach(tile -> rows.add(new Row(tile, card, true)));
    }
    return rows;
  }

  static boolean anyHas(List<Row> rows, Reading reading) {
    return rows.stream().anyMatch(row -> row.number(reading).isPresent());
  }

  public String id() {
    return Text.printable(readings.id());
  }

  OptionalDouble number(Reading reading) {
    Double value =
        switch (reading) {
          case UTILIZATION -> readings.utilizationRatio();
          case MEDIA_UTILIZATION -> readings.mediaUtilizationRatio();
          case FAN -> readings.fanRpm();
          case POWER_DRAW -> readings.powerWatts();
          case POWER_LIMIT -> readings.powerLimitWatts();
          case MEMORY_USED -> readings.memoryUsedBytes();
          case MEMORY_SIZE -> readings.memorySizeBytes();
          case TEMPERATURE -> readings.temperatureCelsius();
          case FREQUENCY -> readings.frequencyHertz();
          default -> throw new IllegalArgumentException("zesd top does not show " + reading);
        };
    return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
  }

  /** The card's power limit, or a tile's share of it. */
  OptionalDouble fullWatts() {
    return new Row(card, card, false)
        .number(Reading.POWER_LIMIT).stream()
            .map(limit -> tile ? limit / card.parts().size() : limit)
            .findFirst();
  }

  String reason(Reading reading) {
    return card.has(HealthReason.OLD_LOADER)
        ? "-"
        : Text.printable(
            readings.unavailable().getOrDefault(reading.declaration().field(), "unknown"));
  }

  Optional<String> text(Reading reading) {
    OptionalDouble number = number(reading);
    if (number.isEmpty()) {
      return Optional.empty();
    }
    double value = number.getAsDouble();
    return Optional.of(
        switch (reading) {
          case UTILIZATION, MEDIA_UTILIZATION -> Math.round(100 * value) + "%";
          case FAN -> Long.toString(Math.round(value));
          case POWER_DRAW ->
              Math.round(value)
                  + (readings.powerLimitWatts() == null
                      ? ""
                      : "/" + Math.round(readings.powerLimitWatts()))
                  + "W";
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
    String health = Text.printable(readings.verdict().state());
    if (readings.has(HealthReason.LOST)) {
      return "lost";
    } else if (health.equals("ok") && Objects.equals(readings.throttled(), true)) {
      return "throttled";
    }
    return tile ? "" : health;
  }

  Palette.Ink stateInk() {
    return switch (state()) {
      case "ok" -> Palette.Ink.GREEN;
      case "warning", "throttled" -> Palette.Ink.YELLOW;
      default -> Palette.Ink.RED;
    };
  }

  /** The jobs that hold it, with commas. */
  public String jobs() {
    return Text.printable(String.join(",", Objects.requireNonNullElse(readings.jobs(), List.of())));
  }

  public String healthReasons() {
    return state().equals("lost")
        ? ""
        : Text.printable(String.join(", ", readings.verdict().reasons()));
  }
}
