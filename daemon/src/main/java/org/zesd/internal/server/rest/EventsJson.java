package org.zesd.internal.server.rest;

import java.time.Instant;
import java.util.List;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.server.events.Event;
import org.zesd.internal.server.events.EventLog;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Refusal;

/** What has happened. */
final class EventsJson {
  private EventsJson() {}

  static Body of(Query query, EventLog log) {
    Instant since = AskedTime.past(query, "since").orElse(Instant.MIN);
    String after = query.text("after").orElse("0");
    if (!after.matches("[0-9]{1,18}")) {
      throw new Refusal(400, "after is '" + after + "', and must be the id of an event");
    }
    long afterId = Long.parseLong(after);
    List<Event> events =
        log.all().stream()
            .filter(event -> event.id() > afterId && !event.time().isBefore(since))
            .toList();
    return Body.json(
        JsonWriter.document(
            json ->
                json.field("simulated", query.snapshot().probe().simulated())
                    .objects("events", events, event -> event.write(json))));
  }
}
