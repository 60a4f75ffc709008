package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.server.energy.TotalsBook;

/**
 * The hardware errors that one card has had in the last hour. Those before its first read are old.
 */
final class RecentErrors {
  private static final long HOUR_NANOS = Duration.ofHours(1).toNanos();

  private record Rise(long nanos, double errors) {}

  private final Deque<Rise> corrected = new ArrayDeque<>();
  private final Map<Reading, Double> totals = new EnumMap<>(Reading.class);

  /** The time of an uncorrectable one goes into the book, so that a restart does not clear it. */
  void learn(DomainSamples read, TotalsBook book) {
    if (rise(read, Reading.UNCORRECTABLE_ERRORS) > 0) {
      book.noteUncorrectableError(read.nanos());
    }
    double more = rise(read, Reading.CORRECTABLE_ERRORS);
    if (more > 0) {
      corrected.add(new Rise(read.nanos(), more));
    }
  }

  private double rise(DomainSamples read, Reading reading) {
    Sample total = read.get(reading, Part.CARD);
    Double before = total.isPresent() ? totals.put(reading, total.number()) : null;
    return before == null ? 0 : total.number() - before;
  }

  DomainSamples addTo(DomainSamples current, TotalsBook book, long now) {
    corrected.removeIf(rise -> now - rise.nanos > HOUR_NANOS);
    OptionalLong last = book.lastUncorrectableError();
    boolean uncorrected = last.isPresent() && now - last.getAsLong() <= HOUR_NANOS;
    if (!uncorrected && corrected.isEmpty()) {
      return current;
    }
    List<Sample> samples = new ArrayList<>(current.samples());
    samples.add(Sample.of(Reading.UNCORRECTABLE_LATELY, Part.CARD, uncorrected ? 1 : 0));
    samples.add(
        Sample.of(
            Reading.CORRECTABLE_LATELY,
            Part.CARD,
            corrected.stream().mapToDouble(Rise::errors).sum()));
    return new DomainSamples(current.domain(), current.nanos(), samples, current.otherwise());
  }
}
