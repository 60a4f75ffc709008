package org.zesd.internal.render;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.zesd.internal.readings.Declaration;
import org.zesd.internal.readings.Group;
import org.zesd.internal.readings.Reading;

/** One metric family, as its declaration makes it. */
public record Family(
    String name,
    Declaration.Kind kind,
    String help,
    List<String> labels,
    Declaration.Exposure level) {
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
  static final Family JOB =
      of(
          "job",
          Declaration.Kind.TEXT,
          "A job that holds a device or tile, from --jobs-dir.",
          "tile",
          "job_id");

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
            Stream.of(INFO, UP, STALE, HEALTH, JOB),
            Reading.ALL.stream()
                .flatMap(
                    reading ->
                        Stream.concat(of(reading, false).stream(), of(reading, true).stream())))
        .toList();
  }

  /** With the suffix that the exposition formats add. */
  public String seriesName() {
    return name
        + (kind == Declaration.Kind.COUNTER
            ? "_total"
            : kind == Declaration.Kind.TEXT ? "_info" : "");
  }
}
