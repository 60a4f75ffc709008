package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.server.energy.CardTotals;

/**
 * The hardware errors that one card has had in the last hour. Those before its first read are old.
 */
final class RecentErrors {
  private static final long HOUR_NANOS = Duration.ofHours(1).toNanos();

  private record Rise(long nanos, double errors) {}

  private final Deque<Rise> corrected = new ArrayDeque<>();
  private double correctedBefore = Double.POSITIVE_INFINITY;

  /** Uncorrectable ones go into the ledger, so that a restart neither clears nor hides one. */
  void learn(DomainSamples read, CardTotals totals) {
    Sample uncorrected = read.get(Reading.UNCORRECTABLE_ERRORS, Part.CARD);
    if (uncorrected.isPresent()) {
      totals.noteUncorrectableErrors((long) uncorrected.number(), read.nanos());
    }
    Sample total = read.get(Reading.CORRECTABLE_ERRORS, Part.CARD);
    if (total.isPresent() && total.number() > correctedBefore) {
      corrected.add(new Rise(read.nanos(), total.number() - correctedBefore));
    }
    correctedBefore = total.isPresent() ? total.number() : correctedBefore;
  }

  DomainSamples addTo(DomainSamples current, CardTotals totals, long now) {
    corrected.removeIf(rise -> now - rise.nanos > HOUR_NANOS);
    OptionalLong last = totals.lastUncorrectableError();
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
