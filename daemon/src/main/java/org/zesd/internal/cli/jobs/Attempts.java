package org.zesd.internal.cli.jobs;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.zesd.internal.report.DeviceReport;

/** The time of a job that may have been requeued. Reports that overlap are of one attempt. */
public final class Attempts {
  private record Span(double start, double seconds) {}

  private final List<Span> spans = new ArrayList<>();

  public void add(Optional<Instant> start, OptionalDouble seconds) {
    seconds.ifPresent(
        known ->
            spans.add(new Span((double) start.orElse(Instant.EPOCH).toEpochMilli() / 1e3, known)));
  }

  /** The sum over the attempts of the longest report of each. */
  public OptionalDouble seconds() {
    spans.sort(Comparator.comparingDouble(Span::start));
    double earlier = 0;
    double longest = 0;
    double end = Double.NEGATIVE_INFINITY;
    for (Span span : spans) {
      if (span.start >= end) {
        earlier += longest;
        longest = 0;
      }
      longest = Math.max(longest, span.seconds);
      end = Math.max(end, span.start + span.seconds);
    }
    return spans.isEmpty() ? OptionalDouble.empty() : DeviceReport.rounded(earlier + longest);
  }
}
