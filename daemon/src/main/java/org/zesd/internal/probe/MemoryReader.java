package org.zesd.internal.probe;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Reason;
import org.zesd.internal.readings.Sample;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.MemoryModule;
import org.zesd.l0.SysmanDevice;
import org.zesd.l0.Traffic;

/** Device memory, for each tile and for the card. */
final class MemoryReader implements DomainReader {
  private static final Reading[] STATE = {
    Reading.MEMORY_USED, Reading.MEMORY_FREE, Reading.MEMORY_SIZE, Reading.MEMORY_HEALTH
  };
  private static final Reading[] TRAFFIC = {
    Reading.MEMORY_READ, Reading.MEMORY_WRITTEN, Reading.MEMORY_TRAFFIC, Reading.MEMORY_BANDWIDTH
  };
  private static final List<String> HEALTHS = Reading.MEMORY_HEALTH.declaration().states();
  private static final Comparator<Sample> BY_HEALTH =
      Comparator.comparingInt(module -> HEALTHS.indexOf(String.valueOf(module.text())));

  private final Handles<MemoryModule> modules;
  private final Privileges privileges;
  private final Map<MemoryModule, TrafficMeter> meters = new HashMap<>();

  MemoryReader(SysmanDevice device, Privileges privileges) {
    this.modules = new Handles<>(device::memoryModules);
    this.privileges = privileges;
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    Samples terms = samples.terms();
    for (MemoryModule module : modules.get()) {
      // An integrated GPU reports the host's MemAvailable and MemFree, which say nothing of it.
      if (!module.isHostMemory()) {
        Part part = Part.of(module.tile());
        terms.add(Reading.MEMORY_TYPE, part, module.type());
        OptionalLong fitted = module.physicalBytes();
        if (fitted.isPresent()) {
          terms.add(Reading.MEMORY_PHYSICAL, part, (double) fitted.getAsLong());
        }
        try {
          addState(terms, part, module.state());
        } catch (LevelZeroException e) {
          terms.failed(e, part, STATE);
        }
        try {
          addTraffic(terms, part, module);
        } catch (LevelZeroException e) {
          terms.failed(e, part, TRAFFIC);
        }
      }
    }
    for (Reading[] readings : List.of(STATE, TRAFFIC)) {
      for (Reading reading : readings) {
        samples.addCombined(
            reading,
            terms.of(reading),
            reading == Reading.MEMORY_HEALTH ? MemoryReader::worst : Sample::sum);
      }
    }
    List<Sample> types = terms.of(Reading.MEMORY_TYPE);
    List<Sample> physical = terms.of(Reading.MEMORY_PHYSICAL);
    samples.addCombined(
        Reading.MEMORY_PHYSICAL,
        physical.size() == types.size() ? physical : terms.of(Reading.MEMORY_SIZE),
        Sample::sum);
    samples.addCombined(
        Reading.MEMORY_TYPE, types, (reading, part, all) -> all.get(0).as(reading, part));
  }

  private void addState(Samples terms, Part part, MemoryModule.State state) {
    long size = state.sizeBytes();
    long free = state.freeBytes();
    if (HEALTHS.contains(state.health())) {
      terms.add(Reading.MEMORY_HEALTH, part, state.health());
    }
    if (size <= 0 || free < 0 || free > size) {
      terms.absent(
          Reason.IMPLAUSIBLE, part, Reading.MEMORY_USED, Reading.MEMORY_FREE, Reading.MEMORY_SIZE);
      return;
    }
    terms.add(Reading.MEMORY_SIZE, part, (double) size);
    if (free == size && !privileges.perfmon()) {
      // The kernel tells a caller without CAP_PERFMON that all memory is free.
      terms.absent(Reason.FORBIDDEN, part, Reading.MEMORY_USED, Reading.MEMORY_FREE);
    } else {
      terms.add(Reading.MEMORY_USED, part, (double) (size - free));
      terms.add(Reading.MEMORY_FREE, part, (double) free);
    }
  }

  private void addTraffic(Samples terms, Part part, MemoryModule module) throws LevelZeroException {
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
                    Reading.MEMORY_READ, Reading.MEMORY_WRITTEN, Reading.MEMORY_TRAFFIC))
        .add(terms, part, traffic);
    terms.add(
        Reading.MEMORY_BANDWIDTH,
        part,
        most.isPresent() ? OptionalDouble.of((double) most.getAsLong()) : OptionalDouble.empty());
  }

  private static Sample worst(Reading reading, Part part, List<Sample> modules) {
    return Collections.max(modules, BY_HEALTH).as(reading, part);
  }
}
