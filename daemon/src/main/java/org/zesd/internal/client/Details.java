package org.zesd.internal.client;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The readings of a card or a tile that tell how it is set up. A tile has only some of them. */
public record Details(
    String id,
    Telemetry.@Nullable Verdict health,
    @Nullable Double pcieGeneration,
    @Nullable Double pcieLanes,
    @Nullable Double pcieBestGeneration,
    @Nullable Double pcieBestLanes,
    @Nullable Double pcieBarBytes,
    @Nullable Boolean eccEnabled,
    @Nullable Boolean eccEnabledAfterReset,
    @Nullable Double powerWatts,
    @Nullable Double powerLimitWatts,
    @Nullable Double temperatureCelsius,
    @Nullable Double memorySizeBytes,
    @Nullable Double memoryUsedBytes,
    @Nullable String memoryHealth,
    @Nullable Double utilizationRatio,
    @Nullable Double frequencyHertz,
    @Nullable Double processes,
    @Nullable Double rasCorrectableErrors,
    @Nullable Double rasUncorrectableErrors,
    @Nullable Double rasEngineResets,
    @Nullable List<Firmware> firmware,
    @Nullable List<Frequency> frequencies,
    @Nullable List<PowerLimit> powerLimits,
    @Nullable List<Fan> fans,
    @Nullable List<FabricPort> fabricPorts,
    @Nullable List<String> jobs,
    @Nullable List<Details> tiles,
    Map<String, String> unavailable) {

  /** A reply of {@code /v1/telemetry}. */
  public record OfNode(List<Details> devices) {}

  /** One firmware image. */
  public record Firmware(String name, @Nullable String version) {}

  /** One clock. */
  public record Frequency(String domain, @Nullable Double minHertz, @Nullable Double maxHertz) {}

  /** One limit of one power domain. */
  public record PowerLimit(String domain, String level, @Nullable Double limitWatts) {}

  /** One fan. */
  public record Fan(@Nullable Double speedRpm) {}

  /** One Xe Link port. */
  public record FabricPort(@Nullable String status) {}

  /** Its tiles, or itself if it has none. */
  public List<Details> parts() {
    return tiles == null || tiles.isEmpty() ? List.of(this) : tiles;
  }

  /** The members of a group, on the card and on its tiles. */
  public <T> List<T> all(Function<Details, @Nullable List<T>> group) {
    List<T> all = new ArrayList<>(Objects.requireNonNullElse(group.apply(this), List.of()));
    if (tiles != null) {
      tiles.forEach(tile -> all.addAll(tile.all(group)));
    }
    return all;
  }

  /** The limits of the GPU clock, once for all tiles that have the same. */
  public Optional<String> clockLimits() {
    String limits =
        all(Details::frequencies).stream()
            .filter(clock -> clock.domain.equals("gpu"))
            .flatMap(
                clock ->
                    clock.minHertz == null || clock.maxHertz == null
                        ? Stream.empty()
                        : Stream.of(
                            Math.round(clock.minHertz / 1e6)
                                + "-"
                                + Math.round(clock.maxHertz / 1e6)
                                + " MHz"))
            .distinct()
            .collect(joining(" and "));
    return Optional.of(limits).filter(text -> !text.isEmpty());
  }

  public static Optional<String> link(@Nullable Double generation, @Nullable Double lanes) {
    return generation == null || lanes == null
        ? Optional.empty()
        : Optional.of("Gen" + generation.intValue() + " x" + lanes.intValue());
  }
}
