package org.zesd.internal.server.events;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Fabric;
import org.zesd.internal.model.Health;
import org.zesd.internal.model.HealthReason;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.model.totals.ErrorTotal;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.Text;

/** Turns the differences between one snapshot and the next into events. */
final class Changes {
  /**
   * An event, with what the flood guard needs to know.
   *
   * @param subject what it is about
   * @param state what that has become, without any figures
   */
  record Change(Event event, String subject, String state) {}

  private enum Kind {
    DAEMON,
    PROBE,
    DEVICE,
    HEALTH,
    ERRORS,
    LINK,
    HISTORY
  }

  private static final String INFO = "info";
  private static final String WARNING = "warning";
  private static final String CRITICAL = "critical";

  private static final String STOPPED = "zesd stopped";

  private final Map<String, Boolean> up = new HashMap<>();
  private final Map<String, List<HealthReason>> reasons = new HashMap<>();
  private final Map<String, Double> errors = new HashMap<>();
  private final Map<List<String>, String> links = new HashMap<>();
  private final Set<String> unwellAtTheLastEnd = new HashSet<>();
  private List<List<Sample>> wiring = List.of();
  private Optional<String> badEnd = Optional.empty();
  private Snapshot now = Snapshot.starting();
  private List<Change> found = new ArrayList<>();

  /** Takes the earlier events in order, so that a card that was mended meanwhile gets its news. */
  void recall(Event event) {
    if (event.device() != null && event.kind().equals(Text.lower(Kind.HEALTH))) {
      unwellAtTheLastEnd.remove(event.device());
      if (!event.severity().equals(INFO)) {
        unwellAtTheLastEnd.add(event.device());
      }
    }
  }

  /** Takes the last event of the daemon before. */
  void recallTheEnd(Event last) {
    if (!last.detail().equals(STOPPED)) {
      badEnd =
          Optional.of(
              last.time().isBefore(Machine.bootedAt())
                  ? "zesd was not stopped before this boot: the node or zesd crashed, or the power failed"
                  : "zesd had been killed, or had crashed");
    }
  }

  static Event stop() {
    return new Event(0, Instant.now(), Text.lower(Kind.DAEMON), INFO, null, STOPPED, List.of(), 0);
  }

  List<Change> in(Snapshot snapshot) {
    Snapshot before = now;
    now = snapshot;
    found = new ArrayList<>();
    if (!before.ready()) {
      badEnd.ifPresent(how -> add(Kind.DAEMON, WARNING, null, "end", how));
      String devices = now.devices().size() + (now.probe().simulated() ? " simulated" : "");
      add(Kind.DAEMON, INFO, null, "", "zesd started with " + devices + " devices");
    }
    if (now.probe().restarts() > before.probe().restarts()) {
      add(Kind.PROBE, WARNING, null, "", "the probe ended and was restarted");
    }
    for (DeviceSnapshot device : now.devices()) {
      Health health = device.health();
      comparePresence(device, health, before.ready());
      compareHealth(device, health);
      compareErrors(device);
    }
    for (DeviceSnapshot device : before.devices()) {
      if (device(device.id()).isEmpty()) {
        up.put(device.id(), false);
        add(Kind.DEVICE, INFO, device, "", "is bound to another driver");
      }
    }
    compareLinks(before.ready());
    return found;
  }

  static Change lossOfHistory(String detail, Snapshot snapshot) {
    Event event =
        new Event(
            0,
            snapshot.sampledAt(),
            Text.lower(Kind.HISTORY),
            WARNING,
            null,
            Text.printable(detail),
            List.of(),
            0);
    return new Change(event, Kind.HISTORY.name(), detail.replaceAll(" [0-9]+ s", ""));
  }

  private Optional<DeviceSnapshot> device(String id) {
    return now.devices().stream().filter(device -> device.id().equals(id)).findFirst();
  }

  private void comparePresence(DeviceSnapshot device, Health health, boolean hasBegun) {
    boolean isUp = device.facts().up();
    Boolean was = up.put(device.id(), isUp);
    boolean isThere = health.reasons().contains(HealthReason.OLD_LOADER);
    if (!isThere && (was == null ? hasBegun || !isUp : was != isUp)) {
      String what = (isUp ? "came up at " : "is gone from ") + device.identity().key();
      add(Kind.DEVICE, isUp ? INFO : CRITICAL, device, "", what);
    }
  }

  private void compareHealth(DeviceSnapshot device, Health health) {
    List<HealthReason> was = reasons.put(device.id(), health.reasons());
    boolean hasMended = unwellAtTheLastEnd.remove(device.id()) && health.reasons().isEmpty();
    if (!hasMended && health.reasons().equals(was == null ? List.of() : was)) {
      return;
    }
    String state = Text.lower(health.state());
    String what =
        health.reasons().isEmpty()
            ? "is ok again"
            : "is now "
                + state
                + health.reasons().stream().map(Text::lower).collect(joining(", ", ": ", ""));
    Sample celsius = Target.of(device).get(Reading.TEMPERATURE);
    boolean isHot =
        !Collections.disjoint(health.reasons(), Set.of(HealthReason.HOT, HealthReason.OVERHEATED));
    String figure =
        isHot && celsius.isPresent() ? ", at " + Math.round(celsius.number()) + " C" : "";
    add(Kind.HEALTH, health.reasons().isEmpty() ? INFO : state, device, "", what, what + figure);
  }

  private void compareErrors(DeviceSnapshot device) {
    ErrorTotal.KINDS.forEach(
        (kind, reading) -> {
          Sample total = device.readings().get(reading, Part.CARD);
          Double was = total.isPresent() ? errors.put(device.id() + kind, total.number()) : null;
          if (was != null && total.number() > was) {
            String what =
                "%s rose by %s to %s"
                    .formatted(
                        reading.declaration().field(),
                        JsonWriter.number(total.number() - was),
                        JsonWriter.number(total.number()));
            String severity = reading == Reading.UNCORRECTABLE_ERRORS ? CRITICAL : INFO;
            add(Kind.ERRORS, severity, device, kind, "rose", what);
          }
        });
  }

  /** A link that is not listed for a while, as its cards are silent, has not changed. */
  private void compareLinks(boolean hasBegun) {
    List<List<Sample>> current = Fabric.wiring(now.devices());
    if (current.equals(wiring)) {
      return;
    }
    wiring = current;
    for (Fabric.Connection link : Fabric.of(now.devices()).links()) {
      String was = links.put(List.of(link.a(), link.b()), link.status());
      boolean isHealthy = link.status().equals("healthy");
      if (was == null ? hasBegun || !isHealthy : !was.equals(link.status())) {
        String name = "link " + link.a() + " - " + link.b();
        add(
            Kind.LINK,
            isHealthy ? INFO : link.status().equals("failed") ? CRITICAL : WARNING,
            device(link.a().replaceFirst("\\..*", "")).orElse(null),
            name,
            name + " is " + link.status());
      }
    }
  }

  private void add(
      Kind kind, String severity, @Nullable DeviceSnapshot device, String part, String detail) {
    add(kind, severity, device, part, detail, detail);
  }

  private void add(
      Kind kind,
      String severity,
      @Nullable DeviceSnapshot device,
      String part,
      String state,
      String detail) {
    String id = device == null ? null : device.id();
    List<String> jobs =
        now.runningJobs().stream()
            .filter(job -> device != null && job.holdsAnyOf(Target.of(device)))
            .map(Job::id)
            .distinct()
            .toList();
    Event event = new Event(0, now.sampledAt(), Text.lower(kind), severity, id, detail, jobs, 0);
    found.add(new Change(event, kind + " " + id + " " + part, state));
  }
}
