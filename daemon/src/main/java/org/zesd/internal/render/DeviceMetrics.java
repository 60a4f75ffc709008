package org.zesd.internal.render;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.zesd.internal.Text;
import org.zesd.internal.readings.Declaration;
import org.zesd.internal.readings.Domain;
import org.zesd.internal.readings.Group;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Sample;
import org.zesd.internal.snapshot.DeviceFacts;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.snapshot.Health;
import org.zesd.internal.snapshot.Job;
import org.zesd.internal.snapshot.Snapshot;
import org.zesd.internal.wire.Identity;
import org.zesd.topology.Device;

/** The {@code ze_} series of one snapshot, and their values. A missing reading has no series. */
final class DeviceMetrics {
  private static final Map<Reading, Family> OF_CARDS = families(false);
  private static final Map<Reading, Family> OF_TILES = families(true);

  final List<Series> series = new ArrayList<>();
  private double[] values = new double[256];

  DeviceMetrics(Snapshot snapshot, Declaration.Exposure level) {
    for (DeviceSnapshot device : snapshot.devices()) {
      addInventory(device, snapshot.jobs());
      // A card's series already count what its SR-IOV functions use.
      if (snapshot.cardOf(device).isEmpty()) {
        for (Domain domain : Domain.ALL) {
          addReadings(device.facts(), device.readings().of(domain), level);
        }
      }
    }
  }

  double value(int index) {
    return values[index];
  }

  private static Map<Reading, Family> families(boolean ofTiles) {
    Map<Reading, Family> families = new EnumMap<>(Reading.class);
    Reading.ALL.forEach(
        reading -> Family.of(reading, ofTiles).ifPresent(family -> families.put(reading, family)));
    return families;
  }

  private void addInventory(DeviceSnapshot device, List<Job> jobs) {
    DeviceFacts facts = device.facts();
    Identity identity = device.identity();
    Health health = device.health();
    add(
        Family.INFO,
        facts,
        Part.CARD,
        1,
        List.of(
            identity.uuid().toString(),
            identity.type(),
            identity.texts().getOrDefault(Device.Text.MODEL, ""),
            Objects.requireNonNullElse(identity.driverVersion(), ""),
            Boolean.toString(identity.isVirtual()),
            Integer.toString(device.tileCount())));
    add(Family.UP, facts, Part.CARD, facts.up() ? 1 : 0, List.of());
    add(Family.STALE, facts, Part.CARD, health.isStale() ? 1 : 0, List.of());
    for (Health.State state : Health.State.values()) {
      add(
          Family.HEALTH,
          facts,
          Part.CARD,
          state == health.state() ? 1 : 0,
          List.of(Text.lower(state)));
    }
    for (Job job : jobs) {
      if (job.deviceId().equals(device.id())) {
        add(Family.JOB, facts, job.part(), 1, List.of(job.id()));
      }
    }
  }

  private void addReadings(DeviceFacts device, List<Sample> samples, Declaration.Exposure level) {
    for (Sample sample : samples) {
      boolean ofTile =
          sample.reading().declaration().group() == Group.NONE && sample.part().onTile();
      Family family = (ofTile ? OF_TILES : OF_CARDS).get(sample.reading());
      if (sample.isPresent() && family != null && family.level().reaches(level)) {
        addSample(family, device, sample);
      }
    }
  }

  private void addSample(Family family, DeviceFacts device, Sample sample) {
    switch (family.kind()) {
      case STATE, SET -> {
        List<String> held = sample.members();
        for (String state : sample.reading().declaration().states()) {
          add(family, device, sample.part(), held.contains(state) ? 1 : 0, List.of(state));
        }
      }
      case TEXT -> add(family, device, sample.part(), 1, List.of(String.valueOf(sample.text())));
      default -> add(family, device, sample.part(), sample.number(), List.of());
    }
  }

  private void add(Family family, DeviceFacts device, Part part, double value, List<String> last) {
    if (series.size() == values.length) {
      values = Arrays.copyOf(values, 2 * values.length);
    }
    values[series.size()] = value;
    series.add(new Series(family, device, part, last));
  }
}
