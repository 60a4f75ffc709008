package org.zesd.internal.server.rest;

import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.model.readings.Group;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Refusal;

/** The routes for the readings of one device or tile. */
final class ReadingRoutes {
  private ReadingRoutes() {}

  static Body telemetry(Query query) {
    return Body.json(TelemetryJson.one(query.snapshot(), query.target()));
  }

  /** One number as plain text. A missing one is an error, so that no script takes it for 0. */
  static Body number(Query query) {
    Target target = query.target();
    String field = query.pathPart("field");
    Reading reading =
        Reading.ALL.stream()
            .filter(
                each ->
                    isNumber(each.declaration(), target.part())
                        && each.declaration().field().equals(field))
            .findFirst()
            .orElseThrow(
                () ->
                    new Refusal(
                        404,
                        target.id()
                            + " has no numeric reading named '"
                            + field
                            + "'; see its /telemetry"));
    Sample sample = target.get(reading);
    Reason reason = sample.reason();
    if (reason != null) {
      boolean lasting =
          reason == Reason.UNSUPPORTED || reason == Reason.DISABLED || reason == Reason.FORBIDDEN;
      throw new Refusal(
          lasting ? 404 : 503,
          field + " of " + target.id() + " is unavailable: " + Text.lower(reason));
    }
    return Body.text(JsonWriter.number(sample.number()) + "\n");
  }

  private static boolean isNumber(Declaration declared, Part part) {
    return declared.group() == Group.NONE
        && declared.reaches(Declaration.Exposure.REST, part)
        && declared.valueLabel().isEmpty();
  }

  static Body processes(Query query) {
    long uid = caller(query);
    return Body.json(ProcessesJson.of(query.snapshot(), query.target().device(), uid));
  }

  static Body allProcesses(Query query) {
    return Body.json(ProcessesJson.all(query.snapshot(), caller(query)));
  }

  private static long caller(Query query) {
    return query
        .uid()
        .orElseThrow(
            () ->
                new Refusal(
                    403,
                    "processes are shown only on the Unix socket, where zesd can tell who asks"));
  }
}
