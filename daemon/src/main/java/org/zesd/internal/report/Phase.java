package org.zesd.internal.report;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;

/**
 * All the regions of one name.
 *
 * @param joules a lower bound unless {@code isComplete}
 */
public record Phase(
    String name,
    long count,
    double seconds,
    double joules,
    double errorJoules,
    boolean isComplete,
    List<String> devices) {
  static double roundedUp(double value) {
    return Math.ceil(value * 1e3) / 1e3;
  }

  public Phase plus(Phase other) {
    return new Phase(
        name,
        count + other.count,
        seconds + other.seconds,
        joules + other.joules,
        errorJoules + other.errorJoules,
        isComplete && other.isComplete,
        Stream.concat(devices.stream(), other.devices.stream()).distinct().toList());
  }

  public Phase atLeast(double least) {
    return new Phase(name, count, seconds, least, 0, false, devices);
  }

  static Phase read(JsonFields json) throws IOException {
    return new Phase(
        json.get("name", String.class),
        Math.round(json.requiredAmount("count")),
        json.requiredAmount("seconds"),
        json.amount("energy_joules").orElse(0),
        json.amount("error_joules").orElse(0),
        json.get("complete", Boolean.class),
        json.list("devices", String.class));
  }

  private OptionalDouble knownJoules() {
    return isComplete || joules >= 0.001 ? DeviceReport.rounded(joules) : OptionalDouble.empty();
  }

  public void write(JsonWriter json) {
    json.field("name", name).field("count", count).field("seconds", DeviceReport.rounded(seconds));
    json.field("energy_joules", knownJoules());
    json.field(
        "error_joules",
        isComplete ? OptionalDouble.of(roundedUp(errorJoules)) : OptionalDouble.empty());
    json.field("complete", isComplete).field("devices", devices);
  }

  /** Nothing if there are none. */
  public static String table(Collection<Phase> phases) {
    Table table = new Table("PHASE", "COUNT", "TIME", "ENERGY", "");
    for (Phase phase : phases) {
      table.add(
          phase.name,
          Long.toString(phase.count),
          Units.of(OptionalDouble.of(phase.seconds), "s"),
          Units.of(phase.knownJoules(), "J"),
          phase.isComplete
              ? "within " + Units.of(OptionalDouble.of(phase.errorJoules), "J")
              : "incomplete");
    }
    return phases.isEmpty() ? "" : table.toString();
  }
}
