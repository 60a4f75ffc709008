package org.zesd.internal.server.metrics;

import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Health;
import org.zesd.internal.model.HealthReason;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.JobUse;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.Group;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.Text;
import org.zesd.topology.Device;

/** The {@code ze_} series of one snapshot, and their values. A missing reading has no series. */
final class DeviceCollector implements MultiCollector {
  private static final Map<Reading, Family> OF_CARDS = families(false);
  private static final Map<Reading, Family> OF_TILES = families(true);

  private final Supplier<Snapshot> source;
  private final Function<Snapshot, List<JobUse>> uses;
  private final Declaration.Exposure level;
  private final boolean showJobOwners;
  private final IdentityHashMap<Family, SeriesList> families = new IdentityHashMap<>();

  DeviceCollector(
      Supplier<Snapshot> source,
      Function<Snapshot, List<JobUse>> uses,
      Declaration.Exposure level,
      boolean showJobOwners) {
    this.uses = uses;
    this.showJobOwners = showJobOwners;
    this.source = source;
    this.level = level;
  }

  @Override
  public synchronized MetricSnapshots collect() {
    Snapshot snapshot = source.get();
    List<Job> jobs = snapshot.runningJobs();
    for (DeviceSnapshot device : snapshot.devices()) {
      addInventory(device, jobs);
      // A card's series already count what its SR-IOV functions use.
      if (snapshot.cardOf(device).isEmpty()) {
        for (Domain domain : Domain.ALL) {
          addReadings(device.facts(), device.readings().of(domain));
        }
      }
    }
    uses.apply(snapshot).forEach(this::addUse);
    List<MetricSnapshot> all = new ArrayList<>();
    families.values().forEach(series -> series.take().ifPresent(all::add));
    return new MetricSnapshots(all);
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
    for (HealthReason reason : health.reasons()) {
      List<String> labels = List.of(Text.lower(reason.state()), Text.lower(reason));
      add(Family.HEALTH_REASON, facts, Part.CARD, 1, labels);
    }
    for (Job job : jobs) {
      Optional.ofNullable(job.pod()).ifPresent(pod -> addContainers(facts, pod));
      for (Job.Holding held : job.holdings()) {
        if (held.deviceId().equals(device.id()) && showJobOwners) {
          String user = Objects.requireNonNullElse(job.owner().user(), "");
          String account = Objects.requireNonNullElse(job.owner().account(), "");
          add(Family.JOB_WITH_OWNER, facts, held.part(), 1, List.of(job.id(), user, account));
        } else if (held.deviceId().equals(device.id())) {
          add(Family.JOB, facts, held.part(), 1, List.of(job.id()));
        }
      }
    }
  }

  private void addUse(JobUse use) {
    Job.Pod pod = use.job().pod();
    List<String> labels =
        List.of(use.job().id(), pod == null ? "" : pod.namespace(), pod == null ? "" : pod.name());
    Map.of(
            Family.JOB_SHARE,
            use.shareJoules(),
            Family.JOB_POWER,
            use.shareWatts(),
            Family.JOB_UTILIZATION,
            use.utilization(),
            Family.JOB_MEMORY,
            use.memoryBytes())
        .forEach(
            (family, figure) ->
                figure.ifPresent(
                    value ->
                        add(
                            family,
                            use.target().device().facts(),
                            use.target().part(),
                            value,
                            labels)));
  }

  private void addContainers(DeviceFacts device, Job.Pod pod) {
    pod.containers()
        .forEach(
            (container, holdings) -> {
              if (holdings.stream().anyMatch(held -> held.deviceId().equals(device.id()))) {
                add(
                    Family.POD,
                    device,
                    Part.CARD,
                    1,
                    List.of(pod.namespace(), pod.name(), container));
              }
            });
  }

  private void addReadings(DeviceFacts device, List<Sample> samples) {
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
    families.computeIfAbsent(family, SeriesList::new).add(device, part, last, value);
  }
}
