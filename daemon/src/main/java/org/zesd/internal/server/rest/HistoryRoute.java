package org.zesd.internal.server.rest;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Ids;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.os.Durations;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.history.Archive;
import org.zesd.internal.server.history.Past;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.sampler.ReadingHistory;
import org.zesd.topology.PciAddress;

/** The last ten minutes from the heap, or any span of the last week from the data folder. */
final class HistoryRoute {
  static final List<String> PARAMETERS =
      List.of("since", "until", "step", "field", "device", "limit");

  /** A card, which may have left the node since. It then goes by its address. */
  private record Card(String id, String key, @Nullable String bdf, int tiles) {}

  private final ReadingHistory heap;
  private final Archive archive;
  private final Duration period;

  HistoryRoute(ReadingHistory heap, Archive archive, Duration period) {
    this.heap = heap;
    this.archive = archive;
    this.period = period;
  }

  Answer answer(Query query) {
    if (query.text("since").isPresent()) {
      return stored(query);
    } else if (PARAMETERS.stream().anyMatch(name -> query.text(name).isPresent())) {
      throw new Refusal(400, "the other parameters need since, such as since=12h");
    }
    ReadingHistory.Span span = heap.span();
    List<Instant> times = heap.times(span);
    return HistoryJson.of(
        json -> json.field("simulated", query.snapshot().probe().simulated()).field("times", times),
        times.size(),
        Past.FIELDS.subList(0, ReadingHistory.COLUMNS.size()),
        query.snapshot().devices().stream()
            .map(device -> recent(Target.of(device), span))
            .toList());
  }

  private HistoryJson.Entry recent(Target target, ReadingHistory.Span span) {
    String id = target.id();
    return new HistoryJson.Entry(
        json -> json.field("id", id),
        () -> heap.columns(id, span),
        target.part().onTile()
            ? null
            : target.tiles().stream().map(tile -> recent(tile, span)).toList());
  }

  private Answer stored(Query query) {
    Instant now = Instant.now();
    Instant since = AskedTime.past(query, "since").orElseThrow();
    Instant until = AskedTime.past(query, "until").filter(now::isAfter).orElse(now);
    Instant oldest = now.minus(Archive.KEPT);
    if (!since.isBefore(until)) {
      throw new Refusal(400, "since must be before until, and before now");
    } else if (!until.isAfter(oldest)) {
      throw new Refusal(410, "that is before the history, which holds a week");
    }
    List<String> fields = fields(query);
    Past past;
    try {
      past =
          Past.of(
              archive,
              query.snapshot(),
              since.isAfter(oldest) ? since : oldest,
              until,
              step(query),
              period);
    } catch (IOException e) {
      throw new Refusal(503, "cannot read the history in the data folder: " + Text.cause(e));
    }
    Optional<Instant> next = past.limitTo(limit(query));
    boolean simulated = query.snapshot().probe().simulated();
    return HistoryJson.of(
        json ->
            json.field("simulated", simulated)
                .field("step_seconds", past.step().toSeconds())
                .field("until", until)
                .field("next", next)
                .field("times", past.times()),
        past.size(),
        fields,
        entries(query, past));
  }

  private static @Nullable Duration step(Query query) {
    return query
        .text("step")
        .map(
            text ->
                Durations.parse(text)
                    .filter(
                        step ->
                            step.equals(Past.SECOND)
                                || (step.toMinutes() > 0
                                    && step.toMillis() % Past.MINUTE.toMillis() == 0
                                    && step.toHours() <= 24))
                    .orElseThrow(
                        () ->
                            new Refusal(
                                400,
                                "the step is '"
                                    + text
                                    + "', and must be 1s, or whole minutes up to 24h")))
        .orElse(null);
  }

  private static int limit(Query query) {
    String text = query.text("limit").orElse("99999");
    if (!text.matches("[1-9][0-9]{0,8}")) {
      throw new Refusal(400, "limit is '" + text + "', and must be a number of times");
    }
    return Integer.parseInt(text);
  }

  private static List<String> fields(Query query) {
    Set<String> named = query.variables().items("field");
    for (String field : named) {
      if (!Past.FIELDS.contains(field)) {
        throw new Refusal(
            400, "the history has no '" + field + "'; it has " + String.join(", ", Past.FIELDS));
      }
    }
    return named.isEmpty() ? Past.FIELDS : List.copyOf(named);
  }

  private static List<HistoryJson.Entry> entries(Query query, Past past) {
    Map<String, Card> cards = new LinkedHashMap<>();
    Map<String, Integer> stored = past.tilesByKey();
    for (DeviceSnapshot device : query.snapshot().devices()) {
      String key = device.identity().key();
      cards.put(
          key,
          new Card(
              device.id(),
              key,
              device.bdf(),
              Math.max(device.tileCount(), stored.getOrDefault(key, 0))));
    }
    stored.forEach(
        (key, tiles) ->
            cards.putIfAbsent(
                key,
                new Card(
                    key, key, PciAddress.parse(key).map(String::valueOf).orElse(null), tiles)));
    if (query.text("device").isEmpty()) {
      return cards.values().stream().map(card -> entry(past, card, Part.CARD, card.tiles)).toList();
    }
    List<HistoryJson.Entry> named = new ArrayList<>();
    for (String id : query.variables().items("device")) {
      if (id.equals(Ids.ALL)) {
        cards.values().forEach(card -> named.add(entry(past, card, Part.CARD, 0)));
      } else if (cards.containsKey(id)) {
        named.add(entry(past, requireNonNull(cards.get(id)), Part.CARD, 0));
      } else {
        Target target = query.target(id);
        named.add(
            entry(
                past,
                requireNonNull(cards.get(target.device().identity().key())),
                target.part(),
                0));
      }
    }
    return named;
  }

  private static HistoryJson.Entry entry(Past past, Card card, Part part, int tiles) {
    return new HistoryJson.Entry(
        json -> json.field("id", part.ownerId(card.id)).field("bdf", card.bdf),
        () -> past.columns(card.key, part),
        IntStream.range(0, tiles)
            .mapToObj(Part::ofTile)
            .map(
                tile ->
                    new HistoryJson.Entry(
                        json -> json.field("id", tile.ownerId(card.id)),
                        () -> past.columns(card.key, tile),
                        null))
            .toList());
  }
}
