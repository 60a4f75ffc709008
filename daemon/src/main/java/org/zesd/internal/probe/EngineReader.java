package org.zesd.internal.probe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  private final Handles<Engine> engines;
  private final Privileges privileges;
  private Map<Engine, Engine.Activity> last = new HashMap<>();
  private Map<Engine, Engine.Activity> newest = new HashMap<>();
  private long lastRound;

  EngineReader(SysmanDevice device, Privileges privileges) {
    this.engines = new Handles<>(device::engines);
    this.privileges = privileges;
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    last = lastRound == samples.round() - 1 ? newest : Map.of();
    newest = new HashMap<>();
    lastRound = samples.round();
    if (engines.get().isEmpty() && !(privileges.root() && privileges.perfmon())) {
      samples.otherwise(Reason.FORBIDDEN);
    }
    Map<Part, List<Sample>> singles = new LinkedHashMap<>();
    Map<Part, Sample> groups = new LinkedHashMap<>();
    for (Engine engine : engines.get()) {
      String type = engine.type();
      Part group =
          Part.of(engine.tile(), type.contains("_") ? type.substring(0, type.indexOf('_')) : type);
      if (type.endsWith("_single")) {
        singles.computeIfAbsent(group, key -> new ArrayList<>()).add(busy(engine, group));
      } else if (type.endsWith("all")) {
        groups.put(group, busy(engine, group));
      }
    }
    List<Sample> candidates = new ArrayList<>();
    groups.forEach(
        (group, busy) -> candidates.addAll(singles.containsKey(group) ? List.of() : List.of(busy)));
    singles.forEach(
        (group, members) -> {
          candidates.addAll(members);
          groups.computeIfAbsent(
              group, key -> Sample.mean(Reading.ENGINE_UTILIZATION, group, members));
        });
    groups.values().forEach(samples::add);
    samples.addWithMean(Reading.UTILIZATION, candidates, Sample::max);
  }

  private Sample busy(Engine engine, Part part) {
    Reading reading = Reading.ENGINE_UTILIZATION;
    try {
      Engine.Activity now = engine.activity();
      newest.put(engine, now);
      Engine.Activity before = last.get(engine);
      if (before == null) {
        return Sample.absent(reading, part, Reason.WARMING_UP);
      }
      double ratio =
          (double) (now.active() - before.active()) / (double) (now.total() - before.total());
      return now.total() > before.total() && ratio >= 0 && ratio <= MOST_PLAUSIBLE
          ? Sample.of(reading, part, Math.min(1, Math.rint(ratio * 1e4) / 1e4))
          : Sample.absent(reading, part, Reason.IMPLAUSIBLE);
    } catch (LevelZeroException e) {
      return Sample.absent(reading, part, Samples.reasonFor(e));
    }
  }
}
