package org.zesd.internal.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Reason;
import org.zesd.internal.readings.Sample;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.MemoryModule;
import org.zesd.l0.SysmanDevice;

/** Device memory, for each tile and for the card. */
final class MemoryReader implements DomainReader {
  private static final List<Reading> USAGE =
      List.of(Reading.MEMORY_USED, Reading.MEMORY_FREE, Reading.MEMORY_SIZE);

  private final Handles<MemoryModule> modules;

  MemoryReader(SysmanDevice device) {
    modules = new Handles<>(device::memoryModules);
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    List<Sample> terms = new ArrayList<>();
    for (MemoryModule module : modules.get()) {
      // An integrated GPU reports the host's MemAvailable and MemFree, which say nothing of it.
      if (!module.isHostMemory()) {
        Part part = Part.of(module.tile());
        samples.add(Reading.MEMORY_TYPE, Part.CARD, module.type());
        samples.add(Reading.MEMORY_TYPE, part, module.type());
        terms.addAll(read(module, part));
      }
    }
    samples.addTotals(terms);
  }

  private static List<Sample> read(MemoryModule module, Part part) {
    List<Sample> samples = new ArrayList<>(usage(module, part));
    Sample size = samples.get(USAGE.indexOf(Reading.MEMORY_SIZE));
    OptionalLong physical = module.physicalBytes();
    samples.add(
        physical.isPresent()
            ? Sample.of(Reading.MEMORY_PHYSICAL, part, (double) physical.getAsLong())
            : size.as(Reading.MEMORY_PHYSICAL, part));
    return samples;
  }

  private static List<Sample> usage(MemoryModule module, Part part) {
    try {
      MemoryModule.State state = module.state();
      double size = (double) state.sizeBytes();
      double free = (double) state.freeBytes();
      if (size <= 0 || free < 0 || free > size) {
        return absent(part, Reason.IMPLAUSIBLE);
      }
      return List.of(
          Sample.of(Reading.MEMORY_USED, part, size - free),
          Sample.of(Reading.MEMORY_FREE, part, free),
          Sample.of(Reading.MEMORY_SIZE, part, size));
    } catch (LevelZeroException e) {
      return absent(part, Samples.reasonFor(e));
    }
  }

  private static List<Sample> absent(Part part, Reason reason) {
    return USAGE.stream().map(reading -> Sample.absent(reading, part, reason)).toList();
  }
}
