package org.zesd.internal.probe.readers;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.l0.LevelZeroException;

/** Collects the samples of one domain. */
public final class SampleCollector {
  /** Makes one sample of several, as {@link Sample#sum} does. */
  interface Combiner {
    Sample combine(Reading reading, Part part, List<Sample> terms);
  }

  private static final int MAX_SAMPLES = 2048;

  /** Enough for a thousand processes. */
  private static final int MAX_OF_PROCESSES = 8192;

  private final List<Sample> samples = new ArrayList<>();
  private Reason otherwise = Reason.UNSUPPORTED;

  private final long round;
  private final int tileCount;

  /** Takes the number of this read of its domain. A rate is only ever of two reads in a row. */
  private SampleCollector(long round, int tileCount) {
    this.round = round;
    this.tileCount = tileCount;
  }

  /** A place for terms that are combined, and not sent themselves. */
  SampleCollector terms() {
    return new SampleCollector(round, tileCount);
  }

  long round() {
    return round;
  }

  public static DomainSamples collect(
      Domain domain, long round, int tileCount, DomainReader reader) {
    SampleCollector collected = new SampleCollector(round, tileCount);
    try {
      reader.read(collected);
    } catch (LevelZeroException e) {
      collected.otherwise = reasonFor(e);
    }
    if (collected.samples.size() > (domain == Domain.PROCESSES ? MAX_OF_PROCESSES : MAX_SAMPLES)) {
      return new DomainSamples(domain, System.nanoTime(), List.of(), Reason.IMPLAUSIBLE);
    }
    collected.dropUnknownTiles();
    return new DomainSamples(domain, System.nanoTime(), collected.samples, collected.otherwise);
  }

  /** A driver can name a tile that the device does not have. */
  private void dropUnknownTiles() {
    for (int i = samples.size() - 1; i >= 0; i--) {
      int tile = samples.get(i).part().tile();
      if (tile < Part.NO_TILE || tile >= tileCount) {
        samples.remove(i);
      }
    }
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

  /** Says why readings without a sample are missing, if that is not for want of support. */
  public void otherwise(Reason reason) {
    otherwise = reason;
  }

  void add(Sample sample) {
    samples.add(sample);
  }

  /** Adds a sample in place of any of the same reading and part. */
  void replace(Sample sample) {
    samples.removeIf(other -> other.isOf(sample.reading(), sample.part()));
    add(sample);
  }

  void addAll(List<Sample> several) {
    samples.addAll(several);
  }

  void add(Reading reading, Part part, double number) {
    add(Sample.of(reading, part, number));
  }

  void add(Reading reading, Part part, OptionalDouble number) {
    add(
        number.isPresent()
            ? Sample.of(reading, part, number.getAsDouble())
            : Sample.absent(reading, part, Reason.UNSUPPORTED));
  }

  void add(Reading reading, Part part, boolean flag) {
    add(reading, part, flag ? 1 : 0);
  }

  void add(Reading reading, Part part, String text) {
    add(Sample.of(reading, part, text));
  }

  void absent(Reason reason, Part part, Reading... readings) {
    for (Reading reading : readings) {
      add(Sample.absent(reading, part, reason));
    }
  }

  /** A call has failed, which costs only these readings of this part. */
  void failed(LevelZeroException failure, Part part, Reading... readings) {
    absent(reasonFor(failure), part, readings);
  }

  List<Sample> of(Reading reading) {
    return Sample.allOf(reading, samples);
  }

  /** Adds a reading for each tile from the terms on it, and for the card from all the terms. */
  void addCombined(Reading reading, List<Sample> terms, Combiner combiner) {
    samples.addAll(byTile(reading, terms, combiner));
    if (!terms.isEmpty()) {
      add(combiner.combine(reading, Part.CARD, terms));
    }
  }

  /**
   * Adds a reading for each tile, and their mean for the card; or the card's own if it has no
   * tiles.
   */
  void addWithMean(Reading reading, List<Sample> terms, Combiner combiner) {
    List<Sample> tiles = byTile(reading, terms, combiner);
    samples.addAll(tiles);
    if (!terms.isEmpty()) {
      add(
          tiles.isEmpty()
              ? combiner.combine(reading, Part.CARD, terms)
              : Sample.mean(reading, Part.CARD, tiles));
    }
  }

  private List<Sample> byTile(Reading reading, List<Sample> terms, Combiner combiner) {
    List<Sample> tiles = new ArrayList<>();
    for (int tile = 0; tile < tileCount; tile++) {
      List<Sample> onTile = new ArrayList<>();
      for (Sample term : terms) {
        if (term.part().tile() == tile) {
          onTile.add(term);
        }
      }
      if (!onTile.isEmpty()) {
        tiles.add(combiner.combine(reading, Part.ofTile(tile), onTile));
      }
    }
    return tiles;
  }
}
