package org.zesd.internal.server.sampler;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;

/**
 * Turns a device's raw error counts into totals. An alert reads any rise of a total as a new error,
 * so a source that fails and returns must leave the totals as they were.
 */
final class ErrorCounts {
  /** The categories that say nothing about the hardware, and the total of each. */
  private static final Map<String, Reading> OF_SOFTWARE =
      Map.of(
          "reset", Reading.ENGINE_RESETS,
          "programming", Reading.PROGRAMMING_ERRORS,
          "driver", Reading.DRIVER_ERRORS);

  /**
   * The first totals wait this many reads for a source that is silent. It may be absent for good.
   */
  private static final int READS_UNTIL_WITHOUT = 3;

  /** One category of one set. */
  private static final class Count {
    /**
     * Since the kernel driver was bound. A lower answer is a failure that the driver has hidden.
     */
    double highest;

    double ofEarlierBindings;

    /** What it had when it first answered, if the totals had been served without it by then. */
    double old;

    /**
     * Whether its next answer may hold errors that were counted before the driver was bound anew.
     */
    boolean carriesOver;

    double value() {
      return ofEarlierBindings + highest;
    }
  }

  private final Map<Part, Count> counts = new LinkedHashMap<>();
  private final Set<Part> servedSets = new HashSet<>();
  private int reads;

  /** The kernel's counters have started again. The firmware's, those of memory, go on. */
  void rebound() {
    counts.forEach(
        (part, count) -> {
          if (!category(part).equals("memory")) {
            count.ofEarlierBindings = count.value();
            count.highest = 0;
            // The older call has no category for memory, and adds those errors to this one.
            count.carriesOver =
                category(part).equals("non_compute")
                    && counts.keySet().stream()
                        .noneMatch(other -> category(other).equals("memory"));
          }
        });
  }

  DomainSamples total(DomainSamples raw, int tiles) {
    List<Sample> sets = Sample.allOf(Reading.RAS_SET_WHOLE, raw.samples());
    if (sets.isEmpty()) {
      return raw;
    }
    reads = Math.min(reads + 1, READS_UNTIL_WITHOUT);
    Set<Part> answered = new HashSet<>();
    for (Sample sample : Sample.allOf(Reading.RAS_ERRORS, raw.samples())) {
      if (sample.isPresent() && sample.number() >= 0) {
        note(sample.part(), sample.number());
        answered.add(sample.part());
      }
    }
    List<Sample> samples = new ArrayList<>();
    counts.forEach(
        (part, count) ->
            samples.add(
                answered.contains(part)
                    ? Sample.of(Reading.RAS_ERRORS, part, count.value())
                    : Sample.absent(Reading.RAS_ERRORS, part, Reason.FAILED)));
    // A set for the whole card would repeat what its tiles' sets count.
    boolean perTile = sets.stream().anyMatch(set -> set.part().onTile());
    Map<Reading, List<Sample>> terms = new EnumMap<>(Reading.class);
    for (Sample set : sets) {
      if (set.part().onTile() == perTile) {
        termsOf(set)
            .forEach(
                term -> terms.computeIfAbsent(term.reading(), key -> new ArrayList<>()).add(term));
      }
    }
    terms.forEach((reading, all) -> addSums(samples, reading, all, tiles));
    Reason otherwise =
        sets.stream()
            .map(Sample::reason)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(raw.otherwise());
    return new DomainSamples(raw.domain(), raw.nanos(), samples, otherwise);
  }

  private void note(Part part, double number) {
    Count count = counts.get(part);
    if (count == null) {
      count = new Count();
      count.old = servedSets.contains(setOf(part)) ? number : 0;
      counts.put(part, count);
    }
    if (count.carriesOver) {
      count.carriesOver = false;
      count.ofEarlierBindings -= Math.min(number, count.ofEarlierBindings);
    }
    count.highest = Math.max(count.highest, number);
  }

  private List<Sample> termsOf(Sample set) {
    Part owner = Part.ofTile(set.part().tile());
    Reading hardware =
        set.part().labels().get(0).equals("correctable")
            ? Reading.CORRECTABLE_ERRORS
            : Reading.UNCORRECTABLE_ERRORS;
    boolean served = servedSets.contains(set.part());
    Reason whyNot = served && set.reason() == Reason.UNSUPPORTED ? Reason.FAILED : set.reason();
    if (whyNot == null && !served && set.number() == 0 && reads < READS_UNTIL_WITHOUT) {
      whyNot = Reason.FAILED;
    }
    if (whyNot == null) {
      servedSets.add(set.part());
    }
    List<Sample> terms = new ArrayList<>(List.of(Sample.of(hardware, owner, 0)));
    counts.forEach(
        (part, count) -> {
          if (setOf(part).equals(set.part())) {
            terms.add(
                Sample.of(
                    OF_SOFTWARE.getOrDefault(category(part), hardware),
                    owner,
                    count.value() - count.old));
          }
        });
    Reason reason = whyNot;
    terms.replaceAll(term -> reason == null ? term : Sample.absent(term.reading(), owner, reason));
    return terms;
  }

  private static void addSums(
      List<Sample> samples, Reading reading, List<Sample> terms, int tiles) {
    for (int tile = 0; tile < tiles; tile++) {
      Part part = Part.ofTile(tile);
      List<Sample> onTile = terms.stream().filter(term -> term.part().equals(part)).toList();
      if (!onTile.isEmpty()) {
        samples.add(Sample.sum(reading, part, onTile));
      }
    }
    samples.add(Sample.sum(reading, Part.CARD, terms));
  }

  private static Part setOf(Part count) {
    return new Part(count.tile(), List.of(count.labels().get(0), ""));
  }

  private static String category(Part count) {
    return count.labels().get(1);
  }
}
