package org.zesd.internal.server.metrics;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.model.readings.Group;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.os.Text;

/** One metric family, as its declaration makes it. */
public record Family(
    String name,
    Declaration.Kind kind,
    String help,
    List<String> labels,
    Declaration.Exposure level) {
  record Point(Labels labels, double value) {}

  static final Family INFO =
      of(
          "device",
          Declaration.Kind.TEXT,
          "What a device is.",
          "uuid",
          "type",
          "model",
          "driver_version",
          "virtual_function",
          "tiles");
  static final Family UP =
      of(
          "device_up",
          Declaration.Kind.FLAG,
          "Whether the driver still lists and answers for a device.");
  static final Family STALE =
      of(
          "device_stale",
          Declaration.Kind.FLAG,
          "Whether a device has been silent for three periods.");
  static final Family HEALTH =
      of("device_health", Declaration.Kind.STATE, "The health of a device.", "state");
  static final Family HEALTH_REASON =
      of(
          "device_health_reason",
          Declaration.Kind.FLAG,
          "Why a device is not ok. Always 1, and there only while the reason holds.",
          "state",
          "reason");
  static final Family JOB =
      of("job", Declaration.Kind.TEXT, "A job that holds a device or tile.", "tile", "job_id");
  static final Family POD =
      of(
          "pod",
          Declaration.Kind.TEXT,
          "A container that holds a device. A shared one has a series for each.",
          "namespace",
          "pod",
          "container");
  static final Family JOB_WITH_OWNER =
      of("job", Declaration.Kind.TEXT, JOB.help, "tile", "job_id", "user", "account");

  static final Family JOB_SHARE =
      ofJobs(
          "share_joules",
          Declaration.Kind.COUNTER,
          "What a job or pod pays for. It rises in steps of up to 50 s. Safe to sum.");
  static final Family JOB_POWER =
      ofJobs("share_watts", Declaration.Kind.GAUGE, "Its share of the present power. Safe to sum.");
  static final Family JOB_UTILIZATION =
      ofJobs(
          "utilization_ratio",
          Declaration.Kind.GAUGE,
          "The load of its device, or of its own processes if the device is shared.");
  static final Family JOB_MEMORY =
      ofJobs(
          "memory_used_bytes",
          Declaration.Kind.GAUGE,
          "The memory in use on its device, or by its own processes if the device is shared.");

  private static Family ofJobs(String name, Declaration.Kind kind, String help) {
    return of("job_" + name, kind, help, "tile", "job_id", "namespace", "pod");
  }

  private static Family of(String name, Declaration.Kind kind, String help, String... labels) {
    return new Family("ze_" + name, kind, help, List.of(labels), Declaration.Exposure.BASIC);
  }

  /** The family of a reading's card or group values, or that of its tiles' own values. */
  static Optional<Family> of(Reading reading, boolean ofTiles) {
    Declaration declared = reading.declaration();
    Declaration.Exposure level = ofTiles ? declared.onTiles() : declared.exposure();
    if (level == null || !level.reaches(Declaration.Exposure.FULL)) {
      return Optional.empty();
    }
    List<String> labels =
        new ArrayList<>(ofTiles || declared.group() != Group.NONE ? List.of("tile") : List.of());
    labels.addAll(declared.group().labels());
    declared.valueLabel().ifPresent(labels::add);
    return Optional.of(
        new Family(
            (ofTiles ? "ze_tile_" : "ze_") + declared.metric(),
            declared.kind(),
            declared.help(),
            labels,
            level));
  }

  public static List<Family> all() {
    return Stream.concat(
            Stream.of(
                INFO,
                UP,
                STALE,
                HEALTH,
                HEALTH_REASON,
                JOB,
                POD,
                JOB_SHARE,
                JOB_POWER,
                JOB_UTILIZATION,
                JOB_MEMORY),
            Reading.ALL.stream()
                .flatMap(
                    reading ->
                        Stream.concat(of(reading, false).stream(), of(reading, true).stream())))
        .toList();
  }

  /** {@code last} has the values of the labels that follow those of the part. */
  Labels labels(DeviceFacts device, Part part, List<String> last) {
    List<String> names = new ArrayList<>(List.of("device", "bdf"));
    names.addAll(labels);
    List<String> values =
        new ArrayList<>(List.of(device.id(), Objects.toString(device.identity().address(), "")));
    if (labels.contains("tile")) {
      values.add(part.onTile() ? Integer.toString(part.tile()) : "");
    }
    values.addAll(part.labels());
    last.forEach(text -> values.add(Text.printable(text)));
    return Labels.of(names, values);
  }

  MetricSnapshot snapshot(List<Point> points) {
    switch (kind) {
      case COUNTER -> {
        CounterSnapshot.Builder counter = CounterSnapshot.builder().name(name).help(help);
        points.forEach(
            point ->
                counter.dataPoint(
                    CounterSnapshot.CounterDataPointSnapshot.builder()
                        .labels(point.labels())
                        .value(point.value())
                        .build()));
        return counter.build();
      }
      case TEXT -> {
        InfoSnapshot.Builder info = InfoSnapshot.builder().name(name).help(help);
        points.forEach(
            point -> info.dataPoint(new InfoSnapshot.InfoDataPointSnapshot(point.labels())));
        return info.build();
      }
      default -> {
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
        points.forEach(
            point ->
                gauge.dataPoint(
                    new GaugeSnapshot.GaugeDataPointSnapshot(point.value(), point.labels(), null)));
        return gauge.build();
      }
    }
  }

  /** With the suffix that the exposition formats add. */
  public String seriesName() {
    return name
        + (kind == Declaration.Kind.COUNTER
            ? "_total"
            : kind == Declaration.Kind.TEXT ? "_info" : "");
  }
}
