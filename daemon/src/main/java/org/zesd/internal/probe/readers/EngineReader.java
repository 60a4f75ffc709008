package org.zesd.internal.probe.readers;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.l0.Engine;
import org.zesd.l0.LevelZeroException;

/**
 * Utilisation by group, and the headline: the busiest engine. A mean would show a card whose one
 * compute engine is saturated as 11% busy.
 */
final class EngineReader implements DomainReader {
  /** The two counters are not read at one instant, so a saturated engine can show a little more. */
  private static final double MOST_PLAUSIBLE = 1.1;

  /** A card that is awake for less than this share is as idle as the counters would show it. */
  private static final double IDLE_SHARE = 0.01;

  /** Other readings wake a card for a moment, so it takes this share to mean work. */
  private static final double WORKING_SHARE = 0.1;

  /** A smaller share means work too, if it lasts for this many samples. */
  private static final int SAMPLES_OF_LIGHT_WORK = 5;

  private static final String ALL = "all";

  private final Card card;
  private final Handles<Kind> kinds;

  /** Only on xe, whose counters keep the card awake from their listing until the probe ends. */
  private final Optional<IdleResidency> residency;

  private boolean listed;
  private int restlessSamples;
  private long restingRound = -1;

  /** The engines of one kind on one tile, and the driver's own aggregate of them. */
  private static final class Kind {
    final Part part;
    final List<Meter> singles = new ArrayList<>();
    @Nullable Meter aggregate;

    Kind(Part part) {
      this.part = part;
    }
  }

  EngineReader(Card card) {
    this.card = card;
    this.kinds = new Handles<>(() -> byKind(card.sysman().engines()));
    this.residency = IdleResidency.of(card);
  }

  private static List<Kind> byKind(List<Engine> engines) {
    Map<Part, Kind> kinds = new LinkedHashMap<>();
    for (Engine engine : engines) {
      String type = engine.type();
      Part part =
          Part.of(engine.tile(), type.contains("_") ? type.substring(0, type.indexOf('_')) : type);
      if (type.endsWith("_single")) {
        kinds.computeIfAbsent(part, Kind::new).singles.add(new Meter(engine));
      } else if (type.endsWith(ALL)) {
        kinds.computeIfAbsent(part, Kind::new).aggregate = new Meter(engine);
      }
    }
    return List.copyOf(kinds.values());
  }

  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    if (!listed
        && card.enginesClosed().get()
        && residency.isPresent()
        && rests(samples, residency.get())) {
      return;
    }
    List<Kind> all = kinds.get();
    listed = true;
    if (all.isEmpty() && !(card.privileges().root() && card.privileges().perfmon())) {
      samples.otherwise(Reason.FORBIDDEN);
    } else if (!all.isEmpty() && residency.isPresent()) {
      samples.add(Reading.ENGINES_KEEP_AWAKE, Part.CARD, true);
    }
    List<Sample> singles = new ArrayList<>();
    for (Kind kind : all) {
      for (Meter single : kind.singles) {
        singles.add(single.busy(kind.part, samples.round()));
      }
    }
    List<Sample> candidates = new ArrayList<>(singles);
    for (Kind kind : all) {
      List<Sample> members = new ArrayList<>(singles);
      members.removeIf(single -> !covers(kind.part, single.part()));
      // On xe the driver's own aggregate is of the whole card, whichever tile it is listed for.
      if (!members.isEmpty()) {
        samples.add(rounded(Sample.mean(Reading.ENGINE_UTILIZATION, kind.part, members)));
      } else if (kind.aggregate != null) {
        Sample whole = kind.aggregate.busy(kind.part, samples.round());
        samples.add(whole);
        candidates.add(whole);
      }
    }
    samples.addWithMean(Reading.UTILIZATION, candidates, Sample::max);
    candidates.removeIf(engine -> !engine.part().labels().contains("media"));
    if (!candidates.isEmpty()) {
      samples.add(Sample.max(Reading.MEDIA_UTILIZATION, Part.CARD, candidates));
    }
  }

  private static boolean covers(Part group, Part single) {
    return group.tile() == single.tile() && (group.labels().contains(ALL) || group.equals(single));
  }

  private static Sample rounded(Sample ratio) {
    return ratio.isPresent()
        ? Sample.of(
            ratio.reading(), ratio.part(), Math.min(1, Math.rint(ratio.number() * 1e4) / 1e4))
        : ratio;
  }

  /** Returns false, and adds nothing, if the card has woken. */
  private boolean rests(SampleCollector samples, IdleResidency idle) {
    double awake = idle.awakeShare();
    boolean known = restingRound == samples.round() - 1;
    restingRound = samples.round();
    restlessSamples = known && awake >= IDLE_SHARE ? restlessSamples + 1 : 0;
    if (known && (awake >= WORKING_SHARE || restlessSamples >= SAMPLES_OF_LIGHT_WORK)) {
      return false;
    }
    samples.add(Reading.ENGINES_KEEP_AWAKE, Part.CARD, false);
    samples.otherwise(Reason.ASLEEP);
    if (known && awake < IDLE_SHARE) {
      for (int tile = Part.NO_TILE; tile < card.identity().tiles().size(); tile++) {
        samples.add(Reading.UTILIZATION, Part.ofTile(tile), 0);
      }
      samples.add(
          Reading.MEDIA_UTILIZATION,
          Part.CARD,
          card.identity().isMax() ? OptionalDouble.empty() : OptionalDouble.of(0));
    }
    return true;
  }

  private static final class Meter {
    private final Engine engine;
    private Engine.@Nullable Activity last;
    private long lastRound;

    Meter(Engine engine) {
      this.engine = engine;
    }

    Sample busy(Part part, long round) {
      Reading reading = Reading.ENGINE_UTILIZATION;
      Engine.Activity before = lastRound == round - 1 ? last : null;
      Engine.Activity now;
      try {
        now = engine.activity();
      } catch (LevelZeroException e) {
        return Sample.absent(reading, part, SampleCollector.reasonFor(e));
      }
      last = now;
      lastRound = round;
      if (before == null) {
        return Sample.absent(reading, part, Reason.WARMING_UP);
      }
      if (now.active() == before.active() && now.total() == before.total()) {
        // Intel's out-of-tree i915 counts time only while the tile is awake.
        return Sample.of(reading, part, 0);
      }
      double ratio =
          (double) (now.active() - before.active()) / (double) (now.total() - before.total());
      return now.total() > before.total() && ratio >= 0 && ratio <= MOST_PLAUSIBLE
          ? rounded(Sample.of(reading, part, ratio))
          : Sample.absent(reading, part, Reason.IMPLAUSIBLE);
    }
  }
}
