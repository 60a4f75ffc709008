package org.zesd.internal.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.server.http.EventStreams;
import org.zesd.internal.server.sampler.Published;
import org.zesd.internal.text.Csv;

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

  private byte[] rows(Snapshot snapshot) {
    StringBuilder csv = new StringBuilder();
    if (!begun) {
      begun = true;
      List<String> headings = new ArrayList<>(List.of("time", "device", "bdf"));
      COLUMNS.forEach(column -> headings.add(column.declaration().field()));
      csv.append(Csv.line(headings));
    }
    List<Target> targets = selection.distinctIn(snapshot);
    boolean isNew = false;
    for (Target target : targets) {
      Instant sampledAt = target.device().sampledAt();
      isNew |= sampledAt != null && !sampledAt.equals(written.put(target.id(), sampledAt));
    }
    // With one time for all, the rows of a sample can be added up.
    for (Target target : isNew ? targets : List.<Target>of()) {
      csv.append(row(target, snapshot.sampledAt()));
    }
    return csv.toString().getBytes(UTF_8);
  }

  private static String row(Target target, Instant sampledAt) {
    List<@Nullable Object> cells =
        new ArrayList<>(List.of(JsonWriter.time(sampledAt), target.id()));
    cells.add(target.device().bdf());
    for (Reading column : COLUMNS) {
      Sample sample = target.get(column);
      cells.add(sample.isPresent() ? Double.valueOf(sample.number()) : null);
    }
    return Csv.line(cells);
  }
}
