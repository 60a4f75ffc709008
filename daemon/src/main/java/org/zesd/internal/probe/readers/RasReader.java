package org.zesd.internal.probe.readers;

import java.util.LinkedHashMap;
import java.util.Map;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.RasErrorSet;
import org.zesd.l0.SysmanDevice;

/** Raw error counts. The server adds them up, since it outlives the probe. */
final class RasReader implements DomainReader {
  private final Handles<RasErrorSet> sets;

  RasReader(SysmanDevice device) {
    sets = new Handles<>(device::rasErrorSets);
  }

  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    for (RasErrorSet set : sets.get()) {
      Part whole = Part.of(set.tile(), set.severity(), "");
      try {
        samples.add(Reading.RAS_SET_WHOLE, whole, read(samples, set));
      } catch (LevelZeroException e) {
        samples.failed(e, whole, Reading.RAS_SET_WHOLE);
      }
    }
  }

  /** Returns whether every category answered. */
  private static boolean read(SampleCollector samples, RasErrorSet set) throws LevelZeroException {
    try {
      RasErrorSet.DetailedCounts counts = set.detailedCounts();
      add(samples, set, counts.byCategory());
      return counts.isWhole();
    } catch (LevelZeroException e) {
      if (SampleCollector.reasonFor(e) != Reason.UNSUPPORTED) {
        throw e;
      }
    }
    Map<String, Long> counts = new LinkedHashMap<>(set.counts());
    if (samples.round() == 1) {
      // This call hides a busy firmware, and the first count is what later ones are held against.
      set.counts().forEach((category, count) -> counts.merge(category, count, Math::max));
    }
    add(samples, set, counts);
    return true;
  }

  private static void add(SampleCollector samples, RasErrorSet set, Map<String, Long> counts) {
    counts.forEach(
        (category, count) ->
            samples.add(
                Reading.RAS_ERRORS,
                Part.of(set.tile(), set.severity(), category.replace("_errors", "")),
                count.doubleValue()));
  }
}
