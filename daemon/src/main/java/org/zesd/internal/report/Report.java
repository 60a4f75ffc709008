package org.zesd.internal.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;

/**
 * What one node's GPUs used between two times.
 *
 * @param simulated null if no daemon said
 * @param writtenAt given only by a client that knows no start, or no end
 * @param reasons why it is incomplete; empty if it is complete
 */
public record Report(
    Labels labels,
    String node,
    @Nullable Boolean simulated,
    @Nullable String startedAt,
    @Nullable String writtenAt,
    OptionalDouble seconds,
    OptionalDouble resolutionSeconds,
    List<DeviceReport> devices,
    List<String> reasons) {
  public static final String SCOPE = "Counts GPUs only, and includes anyone who shared them.";

  public static List<String> faults(List<DeviceReport> devices) {
    return devices.stream()
        .filter(part -> !part.isComplete())
        .map(part -> part.source().id() + " " + part.explanation())
        .toList();
  }

  public static Report parse(byte[] bytes) throws IOException {
    JsonFields json = Format.REPORT.parse(bytes);
    List<DeviceReport> devices = new ArrayList<>();
    CountedDevices counted = new CountedDevices();
    for (JsonFields device : json.list("devices", JsonFields.class)) {
      DeviceReport part = DeviceReport.read(device);
      if (!counted.add(part.source())) {
        throw new IOException("it counts " + part.source().id() + " twice");
      }
      devices.add(part);
    }
    Report report =
        new Report(
            Labels.read(json),
            json.get("node", String.class),
            json.find("simulated", Boolean.class).orElse(null),
            json.textOrNull("started_at"),
            json.textOrNull("written_at"),
            json.amount("seconds"),
            json.amount("resolution_seconds"),
            devices,
            json.list("reasons", String.class));
    if (report.simulated == null && !devices.isEmpty()) {
      throw JsonFields.wrong("simulated");
    } else if (Math.abs(json.amount("energy_joules").orElse(-1) - report.joules().orElse(-1))
        > 0.01) {
      throw new IOException("its \"energy_joules\" is not the sum of its devices");
    } else if (json.get("complete", Boolean.class) != report.isComplete()
        || (report.isComplete() && (devices.isEmpty() || !faults(devices).isEmpty()))) {
      throw JsonFields.wrong("complete");
    }
    return report;
  }

  public Report withReasons(List<String> more) {
    List<String> all = Stream.concat(more.stream(), reasons.stream()).distinct().toList();
    return new Report(
        labels, node, simulated, startedAt, writtenAt, seconds, resolutionSeconds, devices, all);
  }

  public boolean isComplete() {
    return reasons.isEmpty();
  }

  /** Letter case, blanks and a final dot do not make another host. */
  public String host() {
    String name = node.strip().toLowerCase(Locale.ROOT);
    return name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
  }

  /** Empty if no device was measured. */
  public OptionalDouble joules() {
    OptionalDouble sum =
        devices.stream().flatMapToDouble(part -> part.joules().stream()).reduce(Double::sum);
    return sum.isPresent() ? DeviceReport.rounded(sum.getAsDouble()) : sum;
  }

  public byte[] toJson() {
    return JsonWriter.document(
        json -> {
          labels.write(Format.REPORT.begin(json));
          json.field("node", node).field("started_at", startedAt);
          json.fieldIfPresent("written_at", writtenAt).field("seconds", seconds);
          json.field("energy_joules", joules()).field("complete", isComplete());
          json.field("reasons", reasons).field("simulated", simulated).field("scope", SCOPE);
          json.field("resolution_seconds", resolutionSeconds);
          json.objects("devices", devices, part -> part.write(json));
        });
  }
}
