package org.zesd.internal.cli.energy;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonReader;
import org.zesd.internal.json.JsonWriter;

/**
 * What one source used between two marks.
 *
 * @param reason why the energy is absent or only a lower bound, or null if it is whole
 */
public record Usage(
    Source source, OptionalDouble joules, OptionalDouble watts, @Nullable String reason) {
  private static final String NO_COUNTER = "unsupported";

  static Usage between(MarkedTotal start, Optional<MarkedTotal> found, double seconds) {
    if (found.isEmpty()) {
      return unknown(start.source(), "missing");
    }
    MarkedTotal end = found.get();
    if (start.reason() != null || end.reason() != null) {
      return unknown(start.source(), absence(start.reason(), end.reason()));
    }
    double joules = end.joules().orElseThrow() - start.joules().orElseThrow();
    if (!Objects.equals(start.epoch(), end.epoch())) {
      return unknown(start.source(), "new_epoch");
    } else if (joules < 0) {
      return unknown(start.source(), "implausible");
    }
    boolean whole = start.unmeasuredSeconds().equals(end.unmeasuredSeconds());
    return new Usage(
        start.source(),
        rounded(joules),
        whole && seconds > 0 ? rounded(joules / seconds) : OptionalDouble.empty(),
        whole ? null : "unmeasured");
  }

  /** A device has no counter only if it has none at both ends. */
  private static String absence(@Nullable String start, @Nullable String end) {
    if (start != null && !start.equals(NO_COUNTER)) {
      return start;
    } else if (end != null && (start != null || !end.equals(NO_COUNTER))) {
      return end;
    }
    return "new_epoch";
  }

  private static Usage unknown(Source source, String reason) {
    return new Usage(source, OptionalDouble.empty(), OptionalDouble.empty(), reason);
  }

  static OptionalDouble rounded(double value) {
    return OptionalDouble.of(Math.round(value * 1e3) / 1e3);
  }

  /** As a report's file has it. */
  record Stored(
      String id,
      @Nullable String bdf,
      @Nullable String uuid,
      @Nullable Integer tile,
      @Nullable Double energyJoules,
      @Nullable Double meanPowerWatts,
      @Nullable String reason) {}

  static Usage of(Stored stored) throws IOException {
    if (stored.energyJoules() == null && stored.reason() == null) {
      throw JsonReader.wrong("energy_joules");
    }
    return new Usage(
        Source.checked(stored.id(), stored.bdf(), stored.uuid(), stored.tile()),
        Amounts.of("energy_joules", stored.energyJoules()),
        Amounts.of("mean_power_watts", stored.meanPowerWatts()),
        stored.reason());
  }

  void write(JsonWriter json) {
    source.write(json);
    json.field("energy_joules", joules).field("mean_power_watts", watts);
    json.field("complete", isComplete()).field("reason", reason);
  }

  boolean isComplete() {
    return reason == null || reason.equals(NO_COUNTER);
  }

  /** The reason in words, or nothing. */
  public String explanation() {
    return switch (Objects.requireNonNullElse(reason, "")) {
      case "" -> "";
      case NO_COUNTER -> "has no energy counter";
      case "missing" -> "is gone";
      case "new_epoch" -> "has a total that began anew";
      case "unmeasured" -> "was not measured all the time, so it used at least this";
      default -> "has no reading (" + reason + ")";
    };
  }
}
