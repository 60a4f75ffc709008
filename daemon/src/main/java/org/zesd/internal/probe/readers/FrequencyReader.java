package org.zesd.internal.probe.readers;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.l0.FrequencyDomain;
import org.zesd.l0.LevelZeroException;

/** Clocks, and what holds them down. */
final class FrequencyReader {
  private static final Map<String, String> REASONS =
      Map.of(
          "ave_pwr_cap",
          "average_power",
          "burst_pwr_cap",
          "burst_power",
          "current_limit",
          "current",
          "thermal_limit",
          "thermal",
          "psu_alert",
          "power_supply",
          "sw_range",
          "software_range",
          "hw_range",
          "hardware_range");

  private final Handles<Handles.Named<FrequencyDomain>> clocks;

  private final List<Optional<ThrottleFiles>> kernelsReasons = new ArrayList<>();
  private final AtomicBoolean wantsDetails;

  FrequencyReader(Card card) {
    wantsDetails = card.wantsDetails();
    clocks =
        Handles.named(
            card.sysman()::frequencyDomains, clock -> Part.of(clock.tile(), clock.type()));
    for (int tile = 0; tile < Math.max(1, card.identity().tiles().size()); tile++) {
      kernelsReasons.add(ThrottleFiles.of(card, tile));
    }
  }

  void readClocks(SampleCollector samples) throws LevelZeroException {
    for (Handles.Named<FrequencyDomain> clock : clocks.get()) {
      Part part = clock.part();
      if (!wantsDetails.get() && !part.labels().contains("gpu")) {
        samples.absent(Reason.RESTING, part, Reading.CLOCK_ACTUAL, Reading.CLOCK_REQUESTED);
        continue;
      }
      try {
        add(samples, part, clock.first().state());
      } catch (LevelZeroException e) {
        samples.failed(
            e, part, Reading.CLOCK_ACTUAL, Reading.CLOCK_REQUESTED, Reading.CLOCK_THROTTLE);
      }
    }
    List<Sample> ofGpu = samples.of(Reading.CLOCK_ACTUAL);
    ofGpu.removeIf(clock -> !clock.part().labels().contains("gpu"));
    samples.addWithMean(Reading.FREQUENCY, ofGpu, Sample::mean);
    List<Sample> throttles = samples.of(Reading.CLOCK_THROTTLE);
    throttles.replaceAll(FrequencyReader::isThrottled);
    samples.addCombined(Reading.THROTTLED, throttles, Sample::max);
  }

  private void add(SampleCollector samples, Part part, FrequencyDomain.State state) {
    samples.add(Reading.CLOCK_ACTUAL, part, state.actualHertz());
    samples.add(Reading.CLOCK_REQUESTED, part, state.requestedHertz());
    if (!part.labels().contains("gpu")) {
      return; // The driver repeats the GPU's reasons for every other clock.
    }
    Set<String> reasons = new LinkedHashSet<>();
    state.throttleReasons().forEach(flag -> reasons.add(REASONS.getOrDefault(flag, flag)));
    int tile = Math.max(0, part.tile());
    if (tile < kernelsReasons.size()) {
      kernelsReasons.get(tile).ifPresent(files -> files.complete(reasons));
    }
    samples.add(Reading.CLOCK_THROTTLE, part, String.join(",", reasons));
  }

  void readLimits(SampleCollector samples) throws LevelZeroException {
    for (Handles.Named<FrequencyDomain> clock : clocks.get()) {
      try {
        FrequencyDomain.Range range = clock.first().range();
        samples.add(Reading.CLOCK_MIN, clock.part(), range.minHertz());
        samples.add(Reading.CLOCK_MAX, clock.part(), range.maxHertz());
      } catch (LevelZeroException e) {
        samples.failed(e, clock.part(), Reading.CLOCK_MIN, Reading.CLOCK_MAX);
      }
    }
  }

  /** A clock that has reached the end of its range is not held down. */
  private static Sample isThrottled(Sample reasons) {
    boolean held = false;
    for (String reason : reasons.members()) {
      held |= !reason.endsWith("_range");
    }
    return reasons.isPresent()
        ? Sample.of(Reading.THROTTLED, reasons.part(), held ? 1 : 0)
        : reasons;
  }
}
