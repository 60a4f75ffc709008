package org.zesd.internal.probe.readers;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.MemoryModule;
import org.zesd.l0.Traffic;

/**
 * Reads and writes of device memory. On Arc B each reading takes some two hundred file accesses.
 */
final class MemoryTrafficReader implements DomainReader {
  private static final Reading[] TRAFFIC = {
    Reading.MEMORY_READ, Reading.MEMORY_WRITTEN, Reading.MEMORY_TRAFFIC, Reading.MEMORY_BANDWIDTH
  };

  private final Handles<MemoryModule> modules;
  private final Map<MemoryModule, TrafficMeter> meters = new HashMap<>();

  private final boolean max;

  MemoryTrafficReader(Card card, Handles<MemoryModule> modules) {
    this.max = card.identity().isMax();
    this.modules = modules;
  }

  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    SampleCollector terms = samples.terms();
    for (MemoryModule module : modules.get()) {
      Part part = Part.of(module.tile());
      try {
        add(terms, part, module);
      } catch (LevelZeroException e) {
        terms.failed(e, part, TRAFFIC);
      }
    }
    for (Reading reading : TRAFFIC) {
      samples.addCombined(reading, terms.of(reading), Sample::sum);
    }
  }

  private void add(SampleCollector terms, Part part, MemoryModule module)
      throws LevelZeroException {
    Traffic traffic = module.traffic();
    OptionalLong most = traffic.maxBytesPerSecond();
    if (traffic.inBytes() == 0 && traffic.outBytes() == 0 && most.isEmpty()) {
      terms.absent(Reason.UNSUPPORTED, part, TRAFFIC);
      return;
    }
    meters
        .computeIfAbsent(
            module,
            key ->
                new TrafficMeter(
                    Reading.MEMORY_READ, Reading.MEMORY_WRITTEN, Reading.MEMORY_TRAFFIC, max))
        .add(terms, part, traffic);
    terms.add(
        Reading.MEMORY_BANDWIDTH,
        part,
        most.isPresent() ? OptionalDouble.of((double) most.getAsLong()) : OptionalDouble.empty());
  }
}
