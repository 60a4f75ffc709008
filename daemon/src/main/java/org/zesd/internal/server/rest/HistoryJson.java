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
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.server.history.Past;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.StreamedBody;

/** The history as columns, rendered a column at a time so that no reply is ever held whole. */
final class HistoryJson {
  /** For each time: one part's columns, and the longest piece of text. */
  private static final int BYTES_A_ROW = 160;

  private static final int BUFFER_BYTES = 16 << 10;

  /**
   * A card or a tile.
   *
   * @param names writes what it is called
   * @param columns in the order of {@link Past#FIELDS}
   * @param tiles null for a tile
   */
  record Entry(
      Consumer<JsonWriter> names, Supplier<double[][]> columns, @Nullable List<Entry> tiles) {}

  private final List<String> fields;
  private final Deque<Supplier<String>> pieces = new ArrayDeque<>();
  private double[][] current = {};

  private HistoryJson(List<String> fields) {
    this.fields = fields;
  }

  static Answer of(Consumer<JsonWriter> head, int rows, List<String> fields, List<Entry> entries) {
    HistoryJson reply = new HistoryJson(fields);
    reply.pieces.add(() -> "{" + fields(head) + ",\"devices\":");
    reply.addArray(entries);
    reply.pieces.add(() -> "}\n");
    return new StreamedBody(
        new SequenceInputStream(reply.new Pieces()), BUFFER_BYTES + rows * BYTES_A_ROW);
  }

  private void addArray(List<Entry> entries) {
    pieces.add(() -> "[");
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      String opening = i == 0 ? "{" : ",{";
      pieces.add(
          () -> {
            current = entry.columns.get();
            return opening + fields(entry.names);
          });
      for (String field : fields) {
        pieces.add(
            () -> "," + fields(json -> json.field(field, current[Past.FIELDS.indexOf(field)])));
      }
      if (entry.tiles != null) {
        pieces.add(() -> ",\"tiles\":");
        addArray(entry.tiles);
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
