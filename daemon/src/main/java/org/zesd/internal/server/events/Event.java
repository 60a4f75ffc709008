package org.zesd.internal.server.events;

import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Text;

/**
 * One thing that happened.
 *
 * @param id rises from each event to the next, also across restarts; 0 until it is logged
 * @param jobs those that held the device
 * @param omitted how many like it were left out since the one before
 */
public record Event(
    long id,
    Instant time,
    String kind,
    String severity,
    @Nullable String device,
    String detail,
    List<String> jobs,
    long omitted) {

  Event logged(long number, long leftOut) {
    return new Event(number, time, kind, severity, device, detail, jobs, leftOut);
  }

  public void write(JsonWriter json) {
    json.field("id", id).field("time", time).field("kind", kind).field("severity", severity);
    json.field("device", device).field("detail", detail);
    json.field("jobs", jobs).field("omitted", omitted);
  }

  static Event parse(byte[] line) throws IOException {
    JsonFields json = JsonFields.parse(line);
    try {
      return new Event(
          (long) json.requiredAmount("id"),
          Instant.parse(json.get("time", String.class)),
          json.get("kind", String.class),
          json.get("severity", String.class),
          json.textOrNull("device"),
          json.get("detail", String.class),
          json.list("jobs", String.class),
          (long) json.requiredAmount("omitted"));
    } catch (DateTimeParseException e) {
      throw JsonFields.wrong("time");
    }
  }

  String line() {
    return Text.printable(
        (device == null ? "" : device + " ")
            + detail
            + (jobs.isEmpty() ? "" : " (job " + String.join(", ", jobs) + ")")
            + (omitted == 0 ? "" : " (" + omitted + " more were left out)"));
  }
}
