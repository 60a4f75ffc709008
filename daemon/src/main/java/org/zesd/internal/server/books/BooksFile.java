package org.zesd.internal.server.books;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Text;

/** The books as lines of JSON: one for the whole, one for each card, and one for each open job. */
final class BooksFile {
  static final String NAME = "jobs";
  static final int VERSION = 2;

  /** {@code lastBatch} is the last file of waiting lines whose jobs these books no longer have. */
  record Content(Books books, long lastBatch) {}

  private BooksFile() {}

  static List<byte[]> write(Books books, long lastBatch) {
    List<byte[]> lines = new ArrayList<>();
    lines.add(
        JsonWriter.document(
            json -> {
              json.field("boot_id", books.bootId).field("simulated", books.simulated);
              json.field("opened", Long.toString(books.openedNanos)).field("last_batch", lastBatch);
              json.field("cards", books.cards.size()).field("jobs", books.jobs.size());
              json.field("closed", books.closed.keys());
            }));
    books.cards.values().forEach(card -> lines.add(JsonWriter.document(card::write)));
    books.jobs.values().forEach(job -> lines.add(JsonWriter.document(job::write)));
    return lines;
  }

  static Content read(List<String> lines) throws IOException {
    JsonFields head = parse(lines.isEmpty() ? "" : lines.get(0));
    int cards = (int) head.requiredAmount("cards");
    if (lines.size() != 1 + head.requiredAmount("cards") + head.requiredAmount("jobs")) {
      throw new IOException("it is cut short");
    }
    Books books =
        new Books(head.get("boot_id", String.class), nanos(head, "opened"), new ClosedJobs());
    books.simulated = head.find("simulated", Boolean.class).orElse(null);
    head.list("closed", String.class).forEach(books.closed::add);
    for (String line : lines.subList(1, 1 + cards)) {
      CardBook card = CardBook.read(parse(line), books.openedNanos);
      books.cards.put(card.card, card);
    }
    for (String line : lines.subList(1 + cards, lines.size())) {
      books.open(JobRecord.read(parse(line)));
    }
    return new Content(books, (long) head.requiredAmount("last_batch"));
  }

  private static JsonFields parse(String line) throws IOException {
    return JsonFields.parse(line.getBytes(UTF_8));
  }

  /** They are stored as text, since a JSON number loses nanoseconds after 104 days. */
  static long nanos(JsonFields json, String name) throws IOException {
    String digits = json.get(name, String.class);
    if (!digits.matches("[0-9]{1,18}")) {
      throw JsonFields.wrong(name);
    }
    return Long.parseLong(digits);
  }

  static <E extends Enum<E>> E constant(JsonFields json, String name, E[] constants)
      throws IOException {
    String word = json.get(name, String.class);
    return Stream.of(constants)
        .filter(each -> Text.lower(each).equals(word))
        .findAny()
        .orElseThrow(() -> JsonFields.wrong(name));
  }
}
