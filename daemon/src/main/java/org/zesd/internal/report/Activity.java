package org.zesd.internal.report;

import java.io.IOException;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;

/**
 * What a card or a tile did during a report. Each figure is right or absent.
 *
 * @param coveredSeconds the least time for which a peak, mean or sum that is given has samples
 * @param errors by kind, for the kinds that are known
 */
public record Activity(
    OptionalDouble peakWatts,
    OptionalDouble peakMemoryBytes,
    OptionalDouble meanUtilization,
    Throttling throttling,
    OptionalDouble coveredSeconds,
    @Nullable Map<String, Double> errors) {
  public static final Activity UNKNOWN =
      new Activity(
          OptionalDouble.empty(),
          OptionalDouble.empty(),
          OptionalDouble.empty(),
          Throttling.UNKNOWN,
          OptionalDouble.empty(),
          null);

  static Activity read(JsonFields json) throws IOException {
    return new Activity(
        json.amount("peak_power_watts"),
        json.amount("peak_memory_used_bytes"),
        json.amount("mean_utilization_ratio"),
        Throttling.read(json),
        json.amount("covered_seconds"),
        readErrors(json));
  }

  static @Nullable Map<String, Double> readErrors(JsonFields json) throws IOException {
    JsonFields errors = json.find("errors", JsonFields.class).orElse(null);
    if (errors == null) {
      return null;
    }
    Map<String, Double> counts = new TreeMap<>();
    for (String kind : errors.names()) {
      counts.put(kind, errors.requiredAmount(kind));
    }
    return counts;
  }

  /** False only if it is known to have been under 1% busy, in the time that is covered. */
  public boolean isAtWork() {
    return meanUtilization.orElse(1) >= 0.01;
  }

  public double errors(String kind) {
    return errors == null ? 0 : errors.getOrDefault(kind, 0.0);
  }

  void write(JsonWriter json) {
    json.field("peak_power_watts", peakWatts).field("peak_memory_used_bytes", peakMemoryBytes);
    json.field("mean_utilization_ratio", meanUtilization);
    throttling.write(json);
    json.field("covered_seconds", coveredSeconds);
    json.field("errors", errors);
  }
}
