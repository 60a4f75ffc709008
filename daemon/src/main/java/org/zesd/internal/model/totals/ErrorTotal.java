package org.zesd.internal.model.totals;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.zesd.internal.model.readings.Reading;

/**
 * The error counts of a card or a tile, with the reads between which they last changed. Errors are
 * read rarely, so the counts at a time between two such reads may be unknown.
 *
 * @param firstNanos the first read; counts with the same one can be compared
 * @param spans the newest stretches without a change, in order
 */
public record ErrorTotal(long firstNanos, List<Span> spans) {
  /** The readings, by their names in a report. */
  public static final Map<String, Reading> KINDS =
      new TreeMap<>(
          Map.of(
              "correctable", Reading.CORRECTABLE_ERRORS,
              "uncorrectable", Reading.UNCORRECTABLE_ERRORS,
              "engine_resets", Reading.ENGINE_RESETS,
              "programming", Reading.PROGRAMMING_ERRORS,
              "driver", Reading.DRIVER_ERRORS));

  private static final int MAX_SPANS = 8;

  /** Every read from one time to another gave these counts. */
  public record Span(long from, long to, Map<String, Double> counts) {}

  public static ErrorTotal startingAt(long nanos, Map<String, Double> counts) {
    return new ErrorTotal(nanos, List.of(new Span(nanos, nanos, counts)));
  }

  public long newestNanos() {
    return spans.get(spans.size() - 1).to;
  }

  /** A new daemon may read less: after a reset, or in a failure. Nothing tells which. */
  public ErrorTotal then(long nanos, Map<String, Double> counts) {
    for (Span span : spans) {
      for (Map.Entry<String, Double> count : counts.entrySet()) {
        if (count.getValue() < span.counts.getOrDefault(count.getKey(), 0.0)) {
          return startingAt(nanos, counts);
        }
      }
    }
    List<Span> all = new ArrayList<>(spans);
    boolean same = all.get(all.size() - 1).counts.equals(counts);
    all.add(new Span(same ? all.remove(all.size() - 1).from : nanos, nanos, counts));
    return new ErrorTotal(
        firstNanos, List.copyOf(all.subList(Math.max(0, all.size() - MAX_SPANS), all.size())));
  }

  /** The counts at a time, or at a read no longer than {@code slack} after it. */
  public Optional<Map<String, Double>> after(long nanos, long slack) {
    return spans.stream()
        .filter(span -> span.from - slack <= nanos && nanos <= span.to)
        .findFirst()
        .map(Span::counts);
  }
}
