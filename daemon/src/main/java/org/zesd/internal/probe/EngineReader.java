package org.zesd.internal.probe;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Reason;
import org.zesd.internal.readings.Sample;
import org.zesd.l0.Engine;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;

/**
 * Utilisation by group, and the headline: the busiest engine. A mean would show a card whose one
 * compute engine is saturated as 11% busy.
 */
final class EngineReader implements DomainReader {
  /** The two counters are not read at one instant, so a saturated engine can show a little more. */
  private static final double MOST_PLAUSIBLE = 1.1;

  private final Handles<Kind> kinds;
  private final Privileges privileges;

  /** The engines of one kind on one tile, and the driver's own aggregate of them. */
  private static final class Kind {
    final Part part;
    final List<Meter> singles = new ArrayList<>();
    @Nullable Meter aggregate;

    Kind(Part part) {
      this.part = part;
    }
  }

  EngineReader(SysmanDevice device, Privileges privileges) {
    this.kinds = new Handles<>(() -> byKind(device.engines()));
    this.privileges = privileges;
  }

  private static List<Kind> byKind(List<Engine> engines) {
    Map<Part, Kind> kinds = new LinkedHashMap<>();
    for (Engine engine : engines) {
      String type = engine.type();
      Part part =
          Part.of(engine.tile(), type.contains("_") ? type.substring(0, type.indexOf('_')) : type);
      if (type.endsWith("_single")) {
        kinds.computeIfAbsent(part, Kind::new).singles.add(new Meter(engine));
      } else if (type.endsWith("all")) {
        kinds.computeIfAbsent(part, Kind::new).aggregate = new Meter(engine);
      }
    }
    return List.copyOf(kinds.values());
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    if (kinds.get().isEmpty() && !(privileges.root() && privileges.perfmon())) {
      samples.otherwise(Reason.FORBIDDEN);
    }
    List<Sample> candidates = new ArrayList<>();
    for (Kind kind : kinds.get()) {
      List<Sample> members = new ArrayList<>();
      for (Meter single : kind.singles) {
        members.add(single.busy(kind.part, samples.round()));
      }
      Sample whole =
          kind.aggregate != null
              ? kind.aggregate.busy(kind.part, samples.round())
              : Sample.mean(Reading.ENGINE_UTILIZATION, kind.part, members);
      samples.add(whole);
      candidates.addAll(members.isEmpty() ? List.of(whole) : members);
    }
    samples.addWithMean(Reading.UTILIZATION, candidates, Sample::max);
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
        return Sample.absent(reading, part, Samples.reasonFor(e));
      }
      last = now;
      lastRound = round;
      if (before == null) {
        return Sample.absent(reading, part, Reason.WARMING_UP);
      }
      double ratio =
          (double) (now.active() - before.active()) / (double) (now.total() - before.total());
      return now.total() > before.total() && ratio >= 0 && ratio <= MOST_PLAUSIBLE
          ? Sample.of(reading, part, Math.min(1, Math.rint(ratio * 1e4) / 1e4))
          : Sample.absent(reading, part, Reason.IMPLAUSIBLE);
    }
  }
}
