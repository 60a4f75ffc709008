package org.zesd.internal.probe;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Sample;
import org.zesd.l0.FrequencyDomain;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;

/** Clocks, and what holds them down. */
final class FrequencyReader implements DomainReader {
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

  FrequencyReader(SysmanDevice device) {
    clocks = Handles.named(device::frequencyDomains, clock -> Part.of(clock.tile(), clock.type()));
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    for (Handles.Named<FrequencyDomain> clock : clocks.get()) {
      Part part = clock.part();
      try {
        add(samples, part, clock.first().state());
      } catch (LevelZeroException e) {
        samples.failed(
            e, part, Reading.CLOCK_ACTUAL, Reading.CLOCK_REQUESTED, Reading.CLOCK_THROTTLE);
      }
      try {
        add(samples, part, clock.first().range());
      } catch (LevelZeroException e) {
        samples.failed(e, part, Reading.CLOCK_MIN, Reading.CLOCK_MAX);
      }
    }
    List<Sample> ofGpu = samples.of(Reading.CLOCK_ACTUAL);
    ofGpu.removeIf(clock -> !clock.part().labels().contains("gpu"));
    samples.addWithMean(Reading.FREQUENCY, ofGpu, Sample::mean);
    List<Sample> throttles = samples.of(Reading.CLOCK_THROTTLE);
    throttles.replaceAll(FrequencyReader::isThrottled);
    samples.addCombined(Reading.THROTTLED, throttles, Sample::max);
  }

  private static void add(Samples samples, Part part, FrequencyDomain.State state) {
    samples.add(Reading.CLOCK_ACTUAL, part, state.actualHertz());
    samples.add(Reading.CLOCK_REQUESTED, part, state.requestedHertz());
    List<String> flags = state.throttleReasons();
    samples.add(
        Reading.CLOCK_THROTTLE,
        part,
        flags.isEmpty()
            ? ""
            : flags.stream()
                .map(flag -> REASONS.getOrDefault(flag, flag))
                .distinct()
                .collect(joining(",")));
  }

  private static void add(Samples samples, Part part, FrequencyDomain.Range range) {
    samples.add(Reading.CLOCK_MIN, part, range.minHertz());
    samples.add(Reading.CLOCK_MAX, part, range.maxHertz());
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
