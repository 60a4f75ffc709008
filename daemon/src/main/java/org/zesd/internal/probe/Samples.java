package org.zesd.internal.probe;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.zesd.internal.readings.Domain;
import org.zesd.internal.readings.DomainSamples;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Reason;
import org.zesd.internal.readings.Sample;
import org.zesd.l0.LevelZeroException;

/** Collects the samples of one domain. */
final class Samples {
  private final List<Sample> samples = new ArrayList<>();
  private long nanos = System.nanoTime();

  private Samples() {}

  static DomainSamples collect(Domain domain, DomainReader reader) {
    Samples collected = new Samples();
    Reason otherwise = Reason.UNSUPPORTED;
    try {
      reader.read(collected);
    } catch (LevelZeroException e) {
      otherwise = reasonFor(e);
    }
    return new DomainSamples(domain, collected.nanos, collected.samples, otherwise);
  }

  static Reason reasonFor(LevelZeroException failure) {
    return switch (failure.result()) {
      // With two drivers loaded, the loader answers UNINITIALIZED for a call that one lacks.
      case UNSUPPORTED_FEATURE,
          UNINITIALIZED,
          SYMBOL_MISSING,
          NOT_AVAILABLE,
          DEPENDENCY_UNAVAILABLE ->
          Reason.UNSUPPORTED;
      case INSUFFICIENT_PERMISSIONS -> Reason.FORBIDDEN;
      case DEVICE_LOST -> Reason.LOST;
      case DEVICE_IN_LOW_POWER_STATE -> Reason.ASLEEP;
      case TOO_MANY -> Reason.IMPLAUSIBLE;
      default -> Reason.FAILED;
    };
  }

  /** Dates the samples from now, leaving out a slow first enumeration. */
  void startClock() {
    nanos = System.nanoTime();
  }

  void add(Sample sample) {
    samples.add(sample);
  }

  void add(Reading reading, Part part, double number) {
    add(Sample.of(reading, part, number));
  }

  void add(Reading reading, Part part, String text) {
    add(Sample.of(reading, part, text));
  }

  void absent(Reason reason, Part part, Reading... readings) {
    for (Reading reading : readings) {
      add(Sample.absent(reading, part, reason));
    }
  }

  void failed(LevelZeroException failure, Part part, Reading... readings) {
    absent(reasonFor(failure), part, readings);
  }

  /** Adds up samples of single modules or sensors, for each tile and for the card. */
  void addTotals(List<Sample> terms) {
    Map<Reading, Map<Part, List<Sample>>> grouped = new EnumMap<>(Reading.class);
    for (Sample term : terms) {
      Map<Part, List<Sample>> byPart =
          grouped.computeIfAbsent(term.reading(), reading -> new LinkedHashMap<>());
      byPart.computeIfAbsent(Part.CARD, part -> new ArrayList<>()).add(term);
      if (term.part().onTile()) {
        byPart.computeIfAbsent(term.part(), part -> new ArrayList<>()).add(term);
      }
    }
    grouped.forEach(
        (reading, byPart) ->
            byPart.forEach((part, ofPart) -> add(Sample.sum(reading, part, ofPart))));
  }
}
