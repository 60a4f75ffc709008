package org.zesd.internal.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Enumeration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.server.sampler.ReadingHistory;

/** The history as columns, rendered a column at a time so that no reply is ever held whole. */
public final class HistoryJson {
  private final ReadingHistory history;
  private final ReadingHistory.Span span;
  private final Deque<Supplier<String>> pieces = new ArrayDeque<>();

  private HistoryJson(ReadingHistory history) {
    this.history = history;
    this.span = history.span();
  }

  public static InputStream of(Snapshot snapshot, ReadingHistory history) {
    HistoryJson reply = new HistoryJson(history);
    String times =
        fields(
            json ->
                json.field("simulated", snapshot.probe().simulated())
                    .field("times", history.times(reply.span)));
    reply.pieces.add(() -> "{" + times + ",\"devices\":");
    reply.addArray(snapshot.devices().stream().map(Target::of).toList());
    reply.pieces.add(() -> "}\n");
    return new SequenceInputStream(reply.new Pieces());
  }

  private void addArray(List<Target> targets) {
    pieces.add(() -> "[");
    for (int i = 0; i < targets.size(); i++) {
      String id = targets.get(i).id();
      String opening = i == 0 ? "{" : ",{";
      pieces.add(() -> opening + fields(json -> json.field("id", id)));
      for (Reading reading : ReadingHistory.COLUMNS) {
        pieces.add(
            () ->
                ","
                    + fields(
                        json ->
                            json.field(
                                reading.declaration().field(), history.column(id, reading, span))));
      }
      if (!targets.get(i).part().onTile()) {
        pieces.add(() -> ",\"tiles\":");
        addArray(targets.get(i).tiles());
      }
      pieces.add(() -> "}");
    }
    pieces.add(() -> "]");
  }

  /** Fields without their object's braces. */
  private static String fields(Consumer<JsonWriter> fields) {
    byte[] object = JsonWriter.document(fields);
    return new String(object, 1, object.length - "{}\n".length(), UTF_8);
  }

  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
  private final class Pieces implements Enumeration<InputStream> {
    @Override
    public boolean hasMoreElements() {
      return !pieces.isEmpty();
    }

    @Override
    public InputStream nextElement() {
      return new ByteArrayInputStream(pieces.remove().get().getBytes(UTF_8));
    }
  }
}
