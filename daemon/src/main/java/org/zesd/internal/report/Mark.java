package org.zesd.internal.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.zesd.internal.Failure;
import org.zesd.internal.json.Json;

/** A node's energy totals at one time. */
public record Mark(
    String node,
    String bootId,
    boolean simulated,
    String at,
    double monotonicSeconds,
    OptionalDouble resolutionSeconds,
    List<Counter> counters,
    List<String> uncounted) {
  /** What a reply of {@code /v1/energy} selects: whole cards, and the listed tiles of others. */
  public static Mark ofSelected(Json reply) throws IOException {
    return ofReply(new Fields(reply), false);
  }

  /** Every card and tile in a reply. They overlap, so this serves only as the end of a report. */
  public static Mark ofAll(Json reply) throws IOException {
    return ofReply(new Fields(reply), true);
  }

  private static Mark ofReply(Fields reply, boolean all) throws IOException {
    List<Counter> counters = new ArrayList<>();
    for (Json device : reply.list("devices")) {
      Fields card = new Fields(device);
      Source source = Source.read(card);
      boolean whole = card.flag("whole");
      if (all || whole) {
        counters.add(Counter.read(source, card));
      }
      for (Json item : all || !whole ? card.list("tiles") : List.<Json>of()) {
        Fields tile = new Fields(item);
        int number = (int) tile.number("tile");
        counters.add(
            Counter.read(new Source(tile.text("id"), source.bdf(), source.uuid(), number), tile));
      }
    }
    return of(reply, counters);
  }

  public static Mark read(Path file) {
    try {
      Fields fields = Format.MARK.read(file);
      List<Counter> counters = new ArrayList<>();
      for (Json item : fields.list("devices")) {
        Fields device = new Fields(item);
        Source source = Source.read(device);
        if (counters.stream().anyMatch(other -> other.source().overlaps(source))) {
          throw new IOException("it counts " + source.id() + " twice");
        }
        counters.add(Counter.read(source, device));
      }
      return of(fields, counters);
    } catch (IOException e) {
      throw new Failure("cannot read the mark " + file, e);
    }
  }

  private static Mark of(Fields fields, List<Counter> counters) throws IOException {
    return new Mark(
        fields.text("node"),
        fields.text("boot_id"),
        fields.flag("simulated"),
        fields.text("at"),
        fields.number("monotonic_seconds"),
        fields.amount("resolution_seconds"),
        counters,
        fields.json().get("uncounted").items().stream().map(card -> card.text("a card")).toList());
  }

  public byte[] toJson() {
    return Format.MARK.write(
        json -> {
          json.field("node", node).field("boot_id", bootId).field("simulated", simulated);
          json.field("at", at).field("monotonic_seconds", monotonicSeconds);
          json.field("resolution_seconds", resolutionSeconds).field("uncounted", uncounted);
          json.objects("devices", counters, counter -> counter.write(json));
        });
  }
}
