package org.zesd.internal.server.rest;

import java.util.EnumSet;
import java.util.List;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.Group;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.sampler.Published;

/** The routes for readings and processes. */
final class ReadingRoutes {
  /** What is read rarely, and yet has to be current when a node is judged. */
  private static final List<Domain> REFRESHED =
      Domain.ALL.stream()
          .filter(
              domain ->
                  domain.isVital()
                      || EnumSet.of(Domain.LIMITS, Domain.STATE, Domain.MEMORY_HEALTH, Domain.RAS)
                          .contains(domain))
          .toList();

  private ReadingRoutes() {}

  /** All readings, once those have been taken anew. */
  static Answer fresh(Published published, SampleWaiters waiters) {
    long asked = System.nanoTime();
    REFRESHED.forEach(published::askFor);
    return waiters.when(
        snapshot -> snapshot.devices().stream().allMatch(device -> isDone(device, asked, snapshot)),
        snapshot -> Body.json(TelemetryJson.all(snapshot)));
  }

  private static boolean isDone(DeviceSnapshot device, long asked, Snapshot snapshot) {
    return !device.facts().up()
        || snapshot.nanos() - asked > Need.LONGEST_WAIT_PERIODS * device.period().toNanos()
        || REFRESHED.stream().allMatch(domain -> device.readings().wasReadSince(domain, asked));
  }

  static Body telemetry(Query query) {
    return Body.json(TelemetryJson.one(query.snapshot(), query.target()));
  }

  /** One number as plain text. A missing one is an error, so that no script takes it for 0. */
  static Body number(Query query) {
    Sample sample = present(query.target(), query.pathPart("field"), true);
    return Body.text(JsonWriter.number(sample.number()) + "\n");
  }

  static Sample present(Target target, String field, boolean onlyNumbers) {
    for (Reading reading : Reading.ALL) {
      Declaration declared = reading.declaration();
      if (declared.field().equals(field)
          && declared.group() == Group.NONE
          && declared.reaches(Declaration.Exposure.REST, target.part())
          && (!onlyNumbers || declared.valueLabel().isEmpty())) {
        Sample sample = target.get(reading);
        if (sample.reason() != null) {
          throw unavailable(target, field, sample.reason());
        }
        return sample;
      }
    }
    throw new Refusal(
        404,
        "%s has no %sreading named '%s'; see its /telemetry"
            .formatted(target.id(), onlyNumbers ? "numeric " : "", field));
  }

  static Refusal unavailable(Target target, String field, Reason reason) {
    boolean lasting =
        reason == Reason.UNSUPPORTED || reason == Reason.DISABLED || reason == Reason.FORBIDDEN;
    return new Refusal(
        lasting ? 404 : 503,
        field + " of " + target.id() + " is unavailable: " + Text.lower(reason));
  }

  static Body processes(Query query) {
    long uid = caller(query);
    return Body.json(ProcessesJson.of(query.snapshot(), query.target().device(), uid));
  }

  static Body allProcesses(Query query) {
    return Body.json(ProcessesJson.all(query.snapshot(), caller(query)));
  }

  static long caller(Query query) {
    return query
        .uid()
        .orElseThrow(
            () ->
                new Refusal(
                    403,
                    "processes are shown only on the Unix socket, where zesd can tell who asks"));
  }
}
