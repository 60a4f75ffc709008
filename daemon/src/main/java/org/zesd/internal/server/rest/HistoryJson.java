package org.zesd.internal.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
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
      Consumer<JsonWriter> names, Source<double[][]> columns, @Nullable List<Entry> tiles) {}

  /** What may have to be read from the disk. */
  interface Source<T> {
    T get() throws IOException;
  }

  private final List<String> fields;
  private final Deque<Source<String>> pieces = new ArrayDeque<>();
  private double[][] current = {};

  private HistoryJson(List<String> fields) {
    this.fields = fields;
  }

  static Answer of(Consumer<JsonWriter> head, int rows, List<String> fields, List<Entry> entries) {
    HistoryJson reply = new HistoryJson(fields);
    reply.pieces.add(() -> "{" + fields(head) + ",\"devices\":");
    reply.addArray(entries);
    reply.pieces.add(() -> "}\n");
    return new StreamedBody(reply.new Pieces(), BUFFER_BYTES + rows * BYTES_A_ROW);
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

  /** A fault cuts the reply short, so that it cannot pass for a gap. */
  private final class Pieces extends InputStream {
    private InputStream piece = InputStream.nullInputStream();

    private InputStream next() throws IOException {
      while (piece.available() == 0 && !pieces.isEmpty()) {
        piece = new ByteArrayInputStream(pieces.remove().get().getBytes(UTF_8));
      }
      return piece;
    }

    @Override
    public int read() throws IOException {
      return next().read();
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      return next().read(bytes, from, length);
    }
  }
}
