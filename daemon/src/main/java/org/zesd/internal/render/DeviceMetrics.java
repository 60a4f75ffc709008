package org.zesd.internal.render;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.zesd.internal.Text;
import org.zesd.internal.readings.Declaration;
import org.zesd.internal.readings.Group;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Sample;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.snapshot.Health;
import org.zesd.internal.snapshot.Job;
import org.zesd.internal.snapshot.Snapshot;
import org.zesd.internal.wire.Identity;
import org.zesd.topology.Device;

/** The {@code ze_} families of one snapshot. A missing reading has no series. */
final class DeviceMetrics {
  /** One series. */
  private record Series(Labels labels, double value) {}

  private final Map<Family, List<Series>> families = new HashMap<>();

  private DeviceMetrics() {}

  static List<MetricSnapshot> of(Snapshot snapshot, Declaration.Exposure level) {
    DeviceMetrics metrics = new DeviceMetrics();
    snapshot.devices().forEach(device -> metrics.addInventory(device, snapshot.jobs()));
    // A card's series already count what its SR-IOV functions use.
    List<DeviceSnapshot> counted =
        snapshot.devices().stream().filter(device -> snapshot.cardOf(device).isEmpty()).toList();
    for (Reading reading : Reading.ALL) {
      for (boolean ofTiles : List.of(false, true)) {
        Family.of(reading, ofTiles)
            .filter(family -> family.level().reaches(level))
            .ifPresent(family -> metrics.add(family, reading, ofTiles, counted));
      }
    }
    return metrics.families.entrySet().stream()
        .filter(family -> !family.getValue().isEmpty())
        .map(family -> build(family.getKey(), family.getValue()))
        .toList();
  }

  private void addInventory(DeviceSnapshot device, List<Job> jobs) {
    Identity identity = device.identity();
    add(
        Family.INFO,
        device,
        1,
        identity.uuid().toString(),
        identity.type(),
        Text.printable(identity.texts().getOrDefault(Device.Text.MODEL, "")),
        Text.printable(Objects.requireNonNullElse(identity.driverVersion(), "")),
        Boolean.toString(identity.isVirtual()),
        Integer.toString(device.tileCount()));
    add(Family.UP, device, device.facts().up() ? 1 : 0);
    add(Family.STALE, device, device.health().isStale() ? 1 : 0);
    for (Health.State state : Health.State.values()) {
      add(Family.HEALTH, device, state == device.health().state() ? 1 : 0, Text.lower(state));
    }
    jobs.stream()
        .filter(job -> job.deviceId().equals(device.id()))
        .forEach(job -> add(Family.JOB, device, 1, tileLabel(job.part()), job.id()));
  }

  private void add(Family family, DeviceSnapshot device, double value, String... labels) {
    seriesOf(family).add(new Series(labels(family, device, List.of(labels)), value));
  }

  private void add(Family family, Reading reading, boolean ofTiles, List<DeviceSnapshot> devices) {
    boolean grouped = reading.declaration().group() != Group.NONE;
    List<Series> series = seriesOf(family);
    for (DeviceSnapshot device : devices) {
      for (Sample sample : device.readings().all(reading)) {
        if (sample.isPresent() && (grouped || sample.part().onTile() == ofTiles)) {
          List<String> values =
              new ArrayList<>(grouped || ofTiles ? List.of(tileLabel(sample.part())) : List.of());
          values.addAll(sample.part().labels());
          addSample(
              series,
              sample,
              last ->
                  labels(family, device, Stream.concat(values.stream(), last.stream()).toList()));
        }
      }
    }
  }

  private static void addSample(
      List<Series> series, Sample sample, Function<Optional<String>, Labels> labels) {
    Declaration declared = sample.reading().declaration();
    switch (declared.kind()) {
      case STATE, SET -> {
        List<String> held = sample.members();
        declared
            .states()
            .forEach(
                state ->
                    series.add(
                        new Series(
                            labels.apply(Optional.of(state)), held.contains(state) ? 1 : 0)));
      }
      case TEXT ->
          series.add(new Series(labels.apply(Optional.of(Text.printable(sample.text()))), 1));
      default -> series.add(new Series(labels.apply(Optional.empty()), sample.number()));
    }
  }

  private List<Series> seriesOf(Family family) {
    return families.computeIfAbsent(family, key -> new ArrayList<>());
  }

  private static String tileLabel(Part part) {
    return part.onTile() ? Integer.toString(part.tile()) : "";
  }

  private static Labels labels(Family family, DeviceSnapshot device, List<String> further) {
    List<String> names = new ArrayList<>(List.of("device", "bdf"));
    List<String> values =
        new ArrayList<>(List.of(device.id(), Objects.requireNonNullElse(device.bdf(), "")));
    names.addAll(family.labels());
    values.addAll(further);
    return Labels.of(names, values);
  }

  private static MetricSnapshot build(Family family, List<Series> series) {
    switch (family.kind()) {
      case COUNTER -> {
        CounterSnapshot.Builder counter =
            CounterSnapshot.builder().name(family.name()).help(family.help());
        series.forEach(
            each ->
                counter.dataPoint(
                    CounterSnapshot.CounterDataPointSnapshot.builder()
                        .labels(each.labels())
                        .value(each.value())
                        .build()));
        return counter.build();
      }
      case TEXT -> {
        InfoSnapshot.Builder info = InfoSnapshot.builder().name(family.name()).help(family.help());
        series.forEach(
            each -> info.dataPoint(new InfoSnapshot.InfoDataPointSnapshot(each.labels())));
        return info.build();
      }
      default -> {
        GaugeSnapshot.Builder gauge =
            GaugeSnapshot.builder().name(family.name()).help(family.help());
        series.forEach(
            each ->
                gauge.dataPoint(
                    new GaugeSnapshot.GaugeDataPointSnapshot(each.value(), each.labels(), null)));
        return gauge.build();
      }
    }
  }
}
