package org.zesd.internal.report;

import java.io.IOException;
import java.util.OptionalDouble;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;

/**
 * How a clock was held down.
 *
 * @param byHeatSeconds the part of {@code seconds} in which heat was a cause
 * @param meanHertz the clock in those {@code seconds}
 * @param maxHertz the clock's upper limit at the end
 */
public record Throttling(
    OptionalDouble seconds,
    OptionalDouble byHeatSeconds,
    OptionalDouble meanHertz,
    OptionalDouble maxHertz) {
  public static final Throttling UNKNOWN =
      new Throttling(
          OptionalDouble.empty(),
          OptionalDouble.empty(),
          OptionalDouble.empty(),
          OptionalDouble.empty());

  static Throttling read(JsonFields json) throws IOException {
    return new Throttling(
        json.amount("throttled_seconds"),
        json.amount("throttled_by_heat_seconds"),
        json.amount("throttled_frequency_hertz"),
        json.amount("max_frequency_hertz"));
  }

  void write(JsonWriter json) {
    json.field("throttled_seconds", seconds);
    if (seconds.orElse(0) > 0) {
      json.field("throttled_by_heat_seconds", byHeatSeconds);
      json.field("throttled_frequency_hertz", meanHertz).field("max_frequency_hertz", maxHertz);
    }
  }
}
