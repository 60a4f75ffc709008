package org.zesd.internal.probe.readers;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.PowerDomain;

/** Raw energy counters. The server turns them into totals, since it outlives the probe. */
final class PowerReader implements DomainReader {
  /** Often enough to tell a wrap from a reset, also between the reads of a dozing card. */
  private static final long LONGEST_REST_NANOS = Duration.ofSeconds(45).toNanos();

  private final Handles<Handles.Named<PowerDomain>> domains;
  private final AtomicBoolean wantsDetails;
  private final Hwmon hwmon;
  private final int tiles;

  /** xe has one counter for the card, which Intel's driver gives for each tile too. */
  private final boolean tilesRepeatTheCard;

  private final StepTrial trial = new StepTrial();

  /** The counters that the totals came from at the last read, with the card's first. */
  private List<Part> sources = List.of();

  /** Those that Sysman gave when it was last asked. Only they may rest. */
  private final Set<Part> answering = new HashSet<>();

  private long restsUntilNanos = System.nanoTime();

  PowerReader(Card card) {
    domains =
        Handles.named(card.sysman()::powerDomains, domain -> Part.of(domain.tile(), domain.kind()));
    wantsDetails = card.wantsDetails();
    hwmon = new Hwmon(card);
    tiles = card.identity().tiles().size();
    tilesRepeatTheCard = card.identity().kernel().isOnXe();
  }

  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    SampleCollector before = samples.terms();
    long began = System.nanoTime();
    if (trial.isDue(samples.round()) && !sources.isEmpty()) {
      read(before, sources.subList(0, 1), false);
      LockSupport.parkNanos(StepTrial.PAUSE_NANOS);
    }
    boolean sparing = !wantsDetails.get() && began - restsUntilNanos < 0;
    restsUntilNanos = sparing ? restsUntilNanos : began + LONGEST_REST_NANOS;
    read(samples, null, sparing);
    List<Sample> counters = samples.of(Reading.RAW_ENERGY);
    trial.learn(
        samples.round(), before.of(Reading.RAW_ENERGY), counters, System.nanoTime() - began);
    trial.seconds().ifPresent(step -> samples.add(Reading.ENERGY_STEP, Part.CARD, step));
    sources = sourcesAmong(counters);
  }

  void readSources(SampleCollector samples) throws LevelZeroException {
    read(samples, sources, false);
  }

  private List<Part> sourcesAmong(List<Sample> counters) {
    List<Part> found = new ArrayList<>();
    for (String kind : Part.WHOLE_DOMAINS) {
      for (Sample counter : counters) {
        Part part = counter.part();
        if (counter.number() > 0
            && part.labels().get(0).equals(kind)
            && !hasTile(found, part.tile())) {
          found.add(part.onTile() ? found.size() : 0, part);
        }
      }
    }
    return found;
  }

  private static boolean hasTile(List<Part> parts, int tile) {
    return parts.stream().anyMatch(part -> part.tile() == tile);
  }

  /** Whether a better counter makes the total, so that this one cannot become its source. */
  private boolean isOutranked(Part domain) {
    for (Part source : sources) {
      if (source.tile() == domain.tile()) {
        int rank = Part.WHOLE_DOMAINS.indexOf(domain.labels().get(0));
        return rank < 0 || rank > Part.WHOLE_DOMAINS.indexOf(source.labels().get(0));
      }
    }
    return false;
  }

  /** {@code only} is null for all counters. */
  private void read(SampleCollector samples, @Nullable List<Part> only, boolean sparing)
      throws LevelZeroException {
    for (Handles.Named<PowerDomain> domain : domains.getOrNone()) {
      Part part = domain.part();
      if ((part.onTile() && tilesRepeatTheCard) || (only != null && !only.contains(part))) {
        continue;
      } else if (sparing && answering.contains(part) && isOutranked(part)) {
        samples.absent(Reason.RESTING, part, Reading.RAW_ENERGY);
        continue;
      }
      try {
        PowerDomain.Energy energy = domain.first().energy();
        samples.add(Reading.RAW_ENERGY, part, energy.joules());
        samples.add(Reading.RAW_ENERGY_TIME, part, energy.timestampSeconds());
        answering.add(part);
      } catch (LevelZeroException e) {
        answering.remove(part);
        samples.failed(e, part, Reading.RAW_ENERGY);
      }
    }
    List<Sample> counters = samples.of(Reading.RAW_ENERGY);
    for (int tile = Part.NO_TILE; tile < tiles; tile++) {
      if (!hasWholeCounter(counters, tile) && (only == null || hasTile(only, tile))) {
        for (Sample counter : hwmon.energy(tile)) {
          samples.replace(counter);
          // The clock that the driver stamps hwmon's counters with.
          samples.add(Reading.RAW_ENERGY_TIME, counter.part(), (double) System.nanoTime() / 1e9);
        }
      }
    }
  }

  private static boolean hasWholeCounter(List<Sample> counters, int tile) {
    for (Sample counter : counters) {
      if (counter.part().tile() == tile
          && counter.reason() != Reason.UNSUPPORTED
          && Part.WHOLE_DOMAINS.contains(counter.part().labels().get(0))) {
        return true;
      }
    }
    return false;
  }
}
