package org.zesd.internal.render;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.zesd.internal.Text;
import org.zesd.internal.readings.Declaration;
import org.zesd.internal.readings.Group;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Sample;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.snapshot.Snapshot;
import org.zesd.internal.wire.Identity;
import org.zesd.topology.Device;

/** The {@code ze_} families of one snapshot. A missing reading has no series. */
final class DeviceMetrics {
  /** One series. */
  private record Point(Labels labels, double value) {}

  private final List<DeviceSnapshot> devices;
  private final List<MetricSnapshot> families = new ArrayList<>();

  /** Their cards' series already count what these use, so they must not add to a sum. */
  private final Set<String> functionsOfListedCards;

  private DeviceMetrics(Snapshot snapshot) {
    devices = snapshot.devices();
    functionsOfListedCards =
        devices.stream()
            .filter(device -> snapshot.cardOf(device).isPresent())
            .map(DeviceSnapshot::id)
            .collect(Collectors.toSet());
  }

  static List<MetricSnapshot> of(Snapshot snapshot, Declaration.Exposure level) {
    DeviceMetrics metrics = new DeviceMetrics(snapshot);
    metrics.addInventory();
    for (Reading reading : Reading.ALL) {
      if (reading.declaration().reaches(level)) {
        metrics.add(reading);
      }
    }
    return metrics.families;
  }

  private void addInventory() {
    InfoSnapshot.Builder info =
        InfoSnapshot.builder().name("ze_device").help("What a device is. Always 1.");
    List<Point> up = new ArrayList<>();
    for (DeviceSnapshot device : devices) {
      Identity identity = device.identity();
      Labels facts =
          Labels.of(
              "uuid",
              identity.uuid().toString(),
              "type",
              identity.type(),
              "model",
              Text.printable(identity.texts().getOrDefault(Device.Text.MODEL, "")),
              "driver_version",
              Text.printable(Objects.requireNonNullElse(identity.driverVersion(), "")),
              "virtual_function",
              Boolean.toString(identity.isVirtual()),
              "tiles",
              Integer.toString(device.tileCount()));
      info.dataPoint(new InfoSnapshot.InfoDataPointSnapshot(labels(device).merge(facts)));
      up.add(new Point(labels(device), device.facts().up() ? 1 : 0));
    }
    families.add(info.build());
    addGauge("ze_device_up", "Whether the driver still answers for a device.", up);
  }

  private void add(Reading reading) {
    Declaration declared = reading.declaration();
    List<Point> points = new ArrayList<>();
    List<Point> ofTiles = new ArrayList<>();
    for (DeviceSnapshot device : devices) {
      if (functionsOfListedCards.contains(device.id())) {
        continue;
      }
      for (Sample sample : device.readings().all(reading)) {
        if (sample.isPresent()) {
          boolean tileFamily = declared.group() == Group.NONE && sample.part().onTile();
          addPoints(
              tileFamily ? ofTiles : points,
              labels(device, declared.group(), sample.part()),
              sample);
        }
      }
    }
    addFamily("ze_" + declared.metric(), declared, points);
    addFamily("ze_tile_" + declared.metric(), declared, ofTiles);
  }

  private static void addPoints(List<Point> points, Labels labels, Sample sample) {
    Declaration declared = sample.reading().declaration();
    if (declared.kind() == Declaration.Kind.STATE) {
      for (String state : declared.states()) {
        points.add(
            new Point(labels.add(declared.field(), state), state.equals(sample.text()) ? 1 : 0));
      }
    } else {
      points.add(new Point(labels, sample.number()));
    }
  }

  private void addFamily(String name, Declaration declared, List<Point> points) {
    if (declared.kind() == Declaration.Kind.COUNTER) {
      CounterSnapshot.Builder family = CounterSnapshot.builder().name(name).help(declared.help());
      points.forEach(
          point ->
              family.dataPoint(
                  CounterSnapshot.CounterDataPointSnapshot.builder()
                      .labels(point.labels())
                      .value(point.value())
                      .build()));
      families.add(family.build());
    } else {
      addGauge(name, declared.help(), points);
    }
  }

  private void addGauge(String name, String help, List<Point> points) {
    GaugeSnapshot.Builder family = GaugeSnapshot.builder().name(name).help(help);
    points.forEach(
        point ->
            family.dataPoint(
                new GaugeSnapshot.GaugeDataPointSnapshot(point.value(), point.labels(), null)));
    families.add(family.build());
  }

  private static Labels labels(DeviceSnapshot device) {
    return labels(device, Group.NONE, Part.CARD);
  }

  private static Labels labels(DeviceSnapshot device, Group group, Part part) {
    List<String> names = new ArrayList<>(List.of("device", "bdf"));
    List<String> values =
        new ArrayList<>(List.of(device.id(), Objects.requireNonNullElse(device.bdf(), "")));
    if (part.onTile() || group != Group.NONE) {
      names.add("tile");
      values.add(part.onTile() ? Integer.toString(part.tile()) : "");
    }
    names.addAll(group.labels());
    values.addAll(part.labels());
    return Labels.of(names, values);
  }
}
