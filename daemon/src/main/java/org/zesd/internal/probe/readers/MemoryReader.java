package org.zesd.internal.probe.readers;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.probe.kernel.Privileges;
import org.zesd.internal.probe.kernel.RenderNode;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.MemoryModule;
import org.zesd.l0.SysmanDevice;

/** The size and use of device memory, for each tile and for the card. */
final class MemoryReader implements DomainReader {
  private static final Reading[] USE = {
    Reading.MEMORY_USED, Reading.MEMORY_FREE, Reading.MEMORY_SIZE
  };

  private final Handles<MemoryModule> modules;
  private final Privileges privileges;

  /** On a Max, Sysman asks the firmware before it asks the kernel, and would hang with it. */
  private final Optional<RenderNode> kernel;

  MemoryReader(Card card, Handles<MemoryModule> modules) {
    this.modules = modules;
    privileges = card.privileges();
    kernel = card.renderNode().filter(node -> card.identity().isMax() && node.knowsMemory());
  }

  /** An integrated GPU reports the host's MemAvailable and MemFree, which say nothing of it. */
  static Handles<MemoryModule> modulesOf(SysmanDevice device) {
    return new Handles<>(
        () -> device.memoryModules().stream().filter(module -> !module.isHostMemory()).toList());
  }

  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    SampleCollector terms = samples.terms();
    for (MemoryModule module : modules.get()) {
      Part part = Part.of(module.tile());
      terms.add(Reading.MEMORY_TYPE, part, module.type());
      OptionalLong fitted = module.physicalBytes();
      if (fitted.isPresent()) {
        terms.add(Reading.MEMORY_PHYSICAL, part, (double) fitted.getAsLong());
      }
    }
    if (!askTheKernel(terms, modules.get())) {
      askSysman(terms, modules.get());
    }
    for (Reading reading : USE) {
      samples.addCombined(reading, terms.of(reading), Sample::sum);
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

  /** Returns false if Sysman is to be asked instead. */
  private boolean askTheKernel(SampleCollector terms, List<MemoryModule> all) {
    if (kernel.isEmpty()) {
      return false;
    }
    try {
      List<RenderNode.Region> regions = kernel.get().memory();
      if (regions.size() != all.size()) {
        return false;
      }
      for (int i = 0; i < all.size(); i++) {
        add(
            terms,
            Part.of(all.get(i).tile()),
            regions.get(i).sizeBytes(),
            regions.get(i).freeBytes());
      }
    } catch (RenderNode.RefusedException e) {
      if (e.isUnknownQuery()) {
        return false;
      }
      all.forEach(module -> terms.absent(e.reason(), Part.of(module.tile()), USE));
    }
    return true;
  }

  private void askSysman(SampleCollector terms, List<MemoryModule> all) {
    for (MemoryModule module : all) {
      try {
        MemoryModule.State state = module.state();
        add(terms, Part.of(module.tile()), state.sizeBytes(), state.freeBytes());
      } catch (LevelZeroException e) {
        terms.failed(e, Part.of(module.tile()), USE);
      }
    }
  }

  private void add(SampleCollector terms, Part part, long size, long free) {
    if (size <= 0 || free < 0 || free > size) {
      terms.absent(Reason.IMPLAUSIBLE, part, USE);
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
}
