package org.zesd.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;

/**
 * What one node's GPUs used between two times.
 *
 * @param simulated null if no daemon said
 * @param endedAt given only for a job whose end is known
 * @param writtenAt given only if the start or the end is unknown
 * @param reasons why it is incomplete; empty if it is complete
 * @param sharing null unless its devices have shares
 */
public record Report(
    Labels labels,
    String node,
    @Nullable Boolean simulated,
    @Nullable String startedAt,
    @Nullable String endedAt,
    @Nullable String writtenAt,
    OptionalDouble seconds,
    OptionalDouble resolutionSeconds,
    List<DeviceReport> devices,
    List<String> reasons,
    @Nullable Sharing sharing,
    List<Phase> phases) {
  public static final String SCOPE = "Counts GPUs only, and includes anyone who shared them.";

  private static final double SHORTEST_IDLE_SECONDS = 2;
  private static final double LEAST_COVERED = 0.9;

  /**
   * What holds for all the shares of a job.
   *
   * @param isShared whether another job held one of its cards or tiles at the same time
   * @param isComplete whether they are whole, as they can be on a tile that has no counter
   */
  public record Sharing(boolean isShared, boolean isComplete, @Nullable ShareRule rule) {}

  public static String scope(boolean includesOthers) {
    return includesOthers ? SCOPE : "Counts GPUs only.";
  }

  public static List<String> faults(List<DeviceReport> devices) {
    return devices.stream()
        .filter(part -> !part.isComplete())
        .map(part -> part.source().id() + " " + part.explanation())
        .toList();
  }

  public static Report parse(byte[] bytes) throws IOException {
    return read(Format.REPORT.parse(bytes));
  }

  public static Report read(JsonFields json) throws IOException {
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
            json.textOrNull("ended_at"),
            json.textOrNull("written_at"),
            json.amount("seconds"),
            json.amount("resolution_seconds"),
            devices,
            json.list("reasons", String.class),
            json.names().contains("shared")
                ? new Sharing(
                    json.get("shared", Boolean.class),
                    json.get("share_complete", Boolean.class),
                    ShareRule.named(json.textOrNull("share_rule")))
                : null,
            json.objects("phases", Phase::read));
    if (report.simulated == null && !devices.isEmpty()) {
      throw JsonFields.wrong("simulated");
    } else if (differ(json.amount("energy_joules"), report.joules())) {
      throw new IOException("its \"energy_joules\" is not the sum of its devices");
    } else if (report.sharing != null
        && differ(json.amount("share_joules"), report.billedJoules())) {
      throw new IOException("its \"share_joules\" is not the sum of its devices");
    } else if (json.get("complete", Boolean.class) != report.isComplete()
        || (report.isComplete() && (devices.isEmpty() || !faults(devices).isEmpty()))) {
      throw JsonFields.wrong("complete");
    }
    return report;
  }

  private static boolean differ(OptionalDouble one, OptionalDouble other) {
    return Math.abs(one.orElse(-1) - other.orElse(-1)) > 0.01;
  }

  /** Whether {@link #joules} may hold what others used. */
  public boolean includesOthers() {
    return sharing == null || sharing.isShared;
  }

  /** Whether {@link #billedJoules} is whole. */
  public boolean isBilledInFull() {
    if (sharing != null) {
      return sharing.isComplete;
    }
    // A tile without a counter still has its part of its card.
    return isComplete()
        || reasons.equals(faults(devices.stream().filter(part -> part.share() != null).toList()));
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
    return sum(DeviceReport::joules);
  }

  /** Whether a GPU is known to have been under 1% busy, over all of this report's time. */
  public boolean isIdle(DeviceReport part) {
    double all = seconds.orElse(0);
    return part.gpus() > 0
        && all >= SHORTEST_IDLE_SECONDS
        && !part.activity().isAtWork()
        && part.activity().coveredSeconds().orElse(all) >= LEAST_COVERED * all;
  }

  /** Its end, or when it was written if that is unknown. */
  public Optional<Instant> end() throws IOException {
    if (endedAt != null) {
      return Optional.of(time("ended_at", endedAt));
    }
    return writtenAt != null
        ? Optional.of(time("written_at", writtenAt))
        : start().map(start -> start.plusMillis(Math.round(1e3 * seconds.orElse(0))));
  }

  public Optional<Instant> start() throws IOException {
    return startedAt == null ? Optional.empty() : Optional.of(time("started_at", startedAt));
  }

  private static Instant time(String field, String text) throws IOException {
    try {
      return Instant.parse(text);
    } catch (DateTimeException e) {
      throw JsonFields.wrong(field);
    }
  }

  /** Empty unless the report is complete, and each figure in it has a bound. */
  public OptionalDouble errorJoules() {
    return isComplete()
            && devices.stream()
                .allMatch(part -> part.joules().isEmpty() || part.errorJoules().isPresent())
        ? sum(DeviceReport::errorJoules)
        : OptionalDouble.empty();
  }

  public Report with(List<DeviceReport> fewer, List<Phase> theirPhases) {
    List<String> theirReasons = new ArrayList<>(reasons);
    theirReasons.removeAll(faults(devices.stream().filter(part -> !fewer.contains(part)).toList()));
    return new Report(
        labels,
        node,
        simulated,
        startedAt,
        endedAt,
        writtenAt,
        seconds,
        resolutionSeconds,
        fewer,
        theirReasons,
        sharing,
        theirPhases);
  }

  /** What the job pays for. */
  public OptionalDouble billedJoules() {
    return sum(DeviceReport::billedJoules);
  }

  public double billedGpuSeconds() {
    return devices.stream().mapToDouble(this::billedGpuSeconds).sum();
  }

  public double billedGpuSeconds(DeviceReport part) {
    return part.gpus() * (part.share() == null ? seconds.orElse(0) : part.share().seconds());
  }

  private OptionalDouble sum(Function<DeviceReport, OptionalDouble> figure) {
    return DeviceReport.rounded(
        devices.stream().flatMapToDouble(part -> figure.apply(part).stream()).reduce(Double::sum));
  }

  /** As a value within other JSON. */
  public JsonWriter.Written written() {
    return new JsonWriter.Written(new String(toJson(), UTF_8).strip());
  }

  public byte[] toJson() {
    return JsonWriter.document(
        json -> {
          labels.write(Format.REPORT.begin(json));
          json.field("node", node).field("started_at", startedAt);
          json.fieldIfPresent("ended_at", endedAt).fieldIfPresent("written_at", writtenAt);
          json.field("seconds", seconds);
          json.field("energy_joules", joules())
              .field("error_joules", errorJoules())
              .field("complete", isComplete());
          if (sharing != null) {
            json.field("share_joules", billedJoules()).field("share_complete", sharing.isComplete);
            json.field("shared", sharing.isShared).field("share_rule", sharing.rule);
          }
          json.field("reasons", reasons).field("simulated", simulated);
          json.field("scope", scope(includesOthers()));
          json.field("resolution_seconds", resolutionSeconds);
          json.objects("devices", devices, part -> part.write(json));
          if (!phases.isEmpty()) {
            json.objects("phases", phases, phase -> phase.write(json));
          }
        });
  }
}
