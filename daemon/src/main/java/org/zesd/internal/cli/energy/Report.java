package org.zesd.internal.cli.energy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonReader;
import org.zesd.internal.os.Failure;

/**
 * The energy that one node's GPUs used between two times.
 *
 * @param simulated null if no daemon said
 * @param reasons why it is incomplete; empty if it is complete
 */
public record Report(
    String node,
    @Nullable Boolean simulated,
    @Nullable String startedAt,
    OptionalDouble seconds,
    OptionalDouble resolutionSeconds,
    List<Usage> devices,
    List<String> reasons) {
  public static final String SCOPE = "Counts GPUs only, and includes anyone who shared them.";

  public static Report between(Mark start, Mark end) {
    double seconds = end.monotonicSeconds() - start.monotonicSeconds();
    if (!start.bootId().equals(end.bootId())) {
      if (!start.node().equals(end.node())) {
        throw new Failure("the mark is from " + start.node() + ", and this is " + end.node());
      }
      return empty(start, "the node has rebooted since the start");
    } else if (start.simulated() != end.simulated()) {
      return empty(start, "the devices were simulated at one end only");
    } else if (seconds < 0) {
      return empty(start, "the start is later than the end");
    }
    List<Usage> devices = new ArrayList<>();
    for (MarkedTotal first : start.counters()) {
      Stream<MarkedTotal> same =
          end.counters().stream().filter(last -> last.source().isSame(first.source()));
      devices.add(Usage.between(first, same.findFirst(), seconds));
    }
    List<String> reasons =
        new ArrayList<>(devices.isEmpty() ? List.of("no device was selected") : faults(devices));
    start.uncounted().forEach(card -> reasons.add("the daemon cannot read " + card));
    return new Report(
        start.node(),
        start.simulated(),
        start.at(),
        Usage.rounded(seconds),
        Stream.of(start, end).flatMapToDouble(mark -> mark.resolutionSeconds().stream()).max(),
        devices,
        reasons);
  }

  private static List<String> faults(List<Usage> devices) {
    return devices.stream()
        .filter(usage -> !usage.isComplete())
        .map(usage -> usage.source().id() + " " + usage.explanation())
        .toList();
  }

  public static Report empty(Mark start, String reason) {
    OptionalDouble none = OptionalDouble.empty();
    return new Report(
        start.node(), start.simulated(), start.at(), none, none, List.of(), List.of(reason));
  }

  public static Report empty(String node, String startedAt, double seconds, String reason) {
    OptionalDouble none = OptionalDouble.empty();
    return new Report(
        node, null, startedAt, Usage.rounded(seconds), none, List.of(), List.of(reason));
  }

  private record Stored(
      @Nullable String jobId,
      String node,
      @Nullable Boolean simulated,
      @Nullable String startedAt,
      @Nullable Double seconds,
      @Nullable Double resolutionSeconds,
      @Nullable Double energyJoules,
      boolean complete,
      List<String> reasons,
      List<Usage.Stored> devices) {}

  public static Report read(Path file) {
    return read(file, job -> {});
  }

  /** Also passes on the job id, if the file has one. */
  static Report read(Path file, Consumer<String> job) {
    try {
      Stored stored = Format.REPORT.read(file, Stored.class);
      Optional.ofNullable(stored.jobId()).filter(id -> !id.isEmpty()).ifPresent(job);
      List<Usage> devices = new ArrayList<>();
      for (Usage.Stored device : stored.devices()) {
        devices.add(Usage.of(device));
      }
      if (stored.simulated() == null && !devices.isEmpty()) {
        throw JsonReader.wrong("simulated");
      }
      Report report =
          new Report(
              stored.node(),
              stored.simulated(),
              stored.startedAt(),
              Amounts.of("seconds", stored.seconds()),
              Amounts.of("resolution_seconds", stored.resolutionSeconds()),
              devices,
              stored.reasons());
      double stated = Amounts.of("energy_joules", stored.energyJoules()).orElse(-1);
      if (Math.abs(stated - report.joules().orElse(-1)) > 0.01) {
        throw new IOException("its \"energy_joules\" is not the sum of its devices");
      } else if (stored.complete() != report.isComplete()
          || (report.isComplete() && (devices.isEmpty() || !faults(devices).isEmpty()))) {
        throw JsonReader.wrong("complete");
      }
      return report;
    } catch (IOException e) {
      throw new Failure("cannot read the report " + file, e);
    }
  }

  public boolean isComplete() {
    return reasons.isEmpty();
  }

  /** Empty if no device was measured. */
  public OptionalDouble joules() {
    return total(devices);
  }

  static OptionalDouble total(List<Usage> devices) {
    OptionalDouble sum =
        devices.stream().flatMapToDouble(usage -> usage.joules().stream()).reduce(Double::sum);
    return sum.isPresent() ? Usage.rounded(sum.getAsDouble()) : sum;
  }

  public byte[] toJson(@Nullable String jobId) {
    return Format.REPORT.write(
        json -> {
          if (jobId != null) {
            json.field("job_id", jobId);
          }
          json.field("node", node).field("started_at", startedAt).field("seconds", seconds);
          json.field("energy_joules", joules()).field("complete", isComplete());
          json.field("reasons", reasons).field("simulated", simulated).field("scope", SCOPE);
          json.field("resolution_seconds", resolutionSeconds);
          json.objects("devices", devices, usage -> usage.write(json));
        });
  }
}
