package org.zesd.internal.server.otlp;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Health;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.JobUse;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.model.readings.OtlpName;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.os.Installation;
import org.zesd.topology.Device;

/** A snapshot as an ExportMetricsServiceRequest. The field numbers are those of metrics.proto. */
final class OtlpBody {
  private static final int CUMULATIVE = 2;
  private static final Map<Health.State, String> STATES =
      new EnumMap<>(
          Map.of(
              Health.State.OK, "ok",
              Health.State.WARNING, "degraded",
              Health.State.CRITICAL, "failed"));

  private enum Kind {
    GAUGE,
    /** A sum that can fall. */
    AMOUNT,
    COUNTER
  }

  private record Metric(String name, String unit, Kind kind) {}

  private final Snapshot snapshot;
  private final Instant boot;
  private final Map<Metric, Proto> metrics = new LinkedHashMap<>();

  private OtlpBody(Snapshot snapshot, Instant boot) {
    this.snapshot = snapshot;
    this.boot = boot;
  }

  /** The counters that have no epoch began at {@code boot}, or later. */
  static byte[] of(
      Snapshot snapshot, List<JobUse> uses, Map<String, String> resource, Instant boot) {
    OtlpBody body = new OtlpBody(snapshot, boot);
    for (DeviceSnapshot device : snapshot.devices()) {
      body.addState(Target.of(device));
      // A card's points already count what its SR-IOV functions use.
      if (snapshot.cardOf(device).isEmpty()) {
        Target.all(List.of(device)).forEach(body::addReadings);
      }
    }
    uses.forEach(body::addUse);
    Proto scope =
        new Proto().message(1, new Proto().text(1, "zesd").text(2, Installation.version()));
    body.metrics.forEach((metric, points) -> scope.message(2, toProto(metric, points)));
    Map<String, String> about = new TreeMap<>(resource);
    about.put("zesd.simulated", Boolean.toString(snapshot.probe().simulated()));
    Proto ofNode = new Proto().message(1, withAttributes(new Proto(), 1, about)).message(2, scope);
    return new Proto().message(1, ofNode).toBytes();
  }

  private static Proto toProto(Metric metric, Proto points) {
    Proto named = new Proto().text(1, metric.name).text(3, metric.unit);
    return metric.kind == Kind.GAUGE
        ? named.message(5, points)
        : named.message(
            7, points.whole(2, CUMULATIVE).whole(3, metric.kind == Kind.COUNTER ? 1 : 0));
  }

  private void addReadings(Target target) {
    for (Reading reading : Reading.ALL) {
      OtlpName otlp = reading.declaration().otlp();
      if (otlp != null && target.get(reading).isPresent()) {
        Kind kind =
            reading.declaration().kind() == Declaration.Kind.COUNTER
                ? Kind.COUNTER
                : otlp.unit().equals("By") ? Kind.AMOUNT : Kind.GAUGE;
        Optional<Instant> epoch =
            target
                .energy()
                .filter(any -> reading == Reading.ENERGY)
                .flatMap(EnergyTotal::epochStart);
        add(
            new Metric(otlp.nameFor(target.part()), otlp.unit(), kind),
            target,
            otlp.attributes(),
            target.get(reading).number(),
            epoch.orElse(boot));
      }
    }
  }

  private void addUse(JobUse use) {
    Job job = use.job();
    Map<String, String> whose = new HashMap<>(Map.of("zesd.job.id", job.id()));
    Optional.ofNullable(job.pod())
        .ifPresent(
            pod ->
                whose.putAll(
                    Map.of("k8s.namespace.name", pod.namespace(), "k8s.pod.name", pod.name())));
    // To the second, so that it is the same in every push.
    Instant start = snapshot.wallAt(job.startNanos()).truncatedTo(ChronoUnit.SECONDS);
    BiConsumer<Metric, OptionalDouble> point =
        (metric, figure) ->
            figure.ifPresent(value -> add(metric, use.target(), whose, value, start));
    point.accept(new Metric("zesd.job.energy", "J", Kind.COUNTER), use.shareJoules());
    point.accept(new Metric("zesd.job.power", "W", Kind.GAUGE), use.shareWatts());
    point.accept(new Metric("zesd.job.utilization", "1", Kind.GAUGE), use.utilization());
    point.accept(new Metric("zesd.job.memory.usage", "By", Kind.AMOUNT), use.memoryBytes());
  }

  private void addState(Target card) {
    Health.State health = card.device().health().state();
    STATES.forEach(
        (state, name) ->
            add(
                new Metric("hw.status", "1", Kind.AMOUNT),
                card,
                Map.of("hw.state", name),
                state == health ? 1 : 0,
                boot));
    for (Job job : snapshot.runningJobs()) {
      Job.Pod pod = job.pod();
      if (pod != null) {
        pod.containers()
            .forEach(
                (container, holdings) -> {
                  if (holdings.contains(Job.Holding.of(card))) {
                    Map<String, String> holder =
                        Map.of(
                            "k8s.namespace.name", pod.namespace(),
                            "k8s.pod.name", pod.name(),
                            "k8s.container.name", container);
                    add(new Metric("zesd.pod.info", "", Kind.GAUGE), card, holder, 1, boot);
                  }
                });
      }
    }
  }

  private void add(
      Metric metric, Target target, Map<String, String> more, double value, Instant start) {
    Identity identity = target.device().identity();
    Map<String, String> attributes = new TreeMap<>(more);
    attributes.put("hw.id", target.uuid().toString());
    attributes.put("hw.name", target.id());
    attributes.put("hw.type", identity.type());
    attributes.put("hw.model", identity.texts().getOrDefault(Device.Text.MODEL, ""));
    attributes.put("hw.parent", target.part().onTile() ? identity.uuid().toString() : "");
    attributes.put("pci.bdf", Objects.requireNonNullElse(target.device().bdf(), ""));
    attributes.values().removeIf(String::isEmpty);
    Proto point = new Proto().time(3, snapshot.sampledAt()).real(4, value);
    if (metric.kind != Kind.GAUGE) {
      point.time(2, start);
    }
    metrics
        .computeIfAbsent(metric, same -> new Proto())
        .message(1, withAttributes(point, 7, attributes));
  }

  private static Proto withAttributes(Proto message, int field, Map<String, String> attributes) {
    attributes.forEach(
        (key, value) ->
            message.message(
                field, new Proto().text(1, key).message(2, new Proto().text(1, value))));
    return message;
  }
}
