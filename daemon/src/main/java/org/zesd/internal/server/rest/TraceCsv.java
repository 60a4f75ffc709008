package org.zesd.internal.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.server.http.EventStreams;
import org.zesd.internal.server.sampler.Published;

/** One reader's rows of {@code /v1/trace}: one for each new sample of each selected target. */
final class TraceCsv {
  static final String TYPE = "text/csv; charset=utf-8";

  private static final List<Reading> COLUMNS =
      List.of(
          Reading.POWER_DRAW,
          Reading.ENERGY,
          Reading.MEMORY_USED,
          Reading.UTILIZATION,
          Reading.FREQUENCY,
          Reading.TEMPERATURE);

  private final Published published;
  private final Selection selection;
  private final Map<String, Instant> written = new HashMap<>();
  private boolean begun;

  TraceCsv(Published published, Selection selection) {
    this.published = published;
    this.selection = selection;
  }

  EventStreams.Event newest() {
    Snapshot snapshot = published.newest();
    return new EventStreams.Event(snapshot.nanos(), () -> rows(snapshot));
  }

  /** No cell holds a driver's or a user's text, so none needs quoting. */
  private byte[] rows(Snapshot snapshot) {
    StringBuilder csv = new StringBuilder();
    if (!begun) {
      begun = true;
      csv.append("time,device,bdf");
      COLUMNS.forEach(column -> csv.append(',').append(column.declaration().field()));
      csv.append('\n');
    }
    for (Target target : selection.distinctIn(snapshot)) {
      Instant sampledAt = target.device().sampledAt();
      if (sampledAt != null && !sampledAt.equals(written.put(target.id(), sampledAt))) {
        csv.append(JsonWriter.time(sampledAt)).append(',').append(target.id()).append(',');
        csv.append(Objects.requireNonNullElse(target.device().bdf(), ""));
        for (Reading column : COLUMNS) {
          Sample sample = target.get(column);
          csv.append(',').append(sample.isPresent() ? JsonWriter.number(sample.number()) : "");
        }
        csv.append('\n');
      }
    }
    return csv.toString().getBytes(UTF_8);
  }
}
