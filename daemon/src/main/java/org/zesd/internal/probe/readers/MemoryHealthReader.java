package org.zesd.internal.probe.readers;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.MemoryModule;
import org.zesd.l0.SysmanDevice;

/** The wear of device memory. On a Max the firmware tells it, unless another program is asking. */
final class MemoryHealthReader implements DomainReader {
  private static final List<String> HEALTHS = Reading.MEMORY_HEALTH.declaration().states();

  private final Handles<MemoryModule> modules;

  MemoryHealthReader(SysmanDevice device) {
    modules = MemoryReader.modulesOf(device);
  }

  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    SampleCollector terms = samples.terms();
    for (MemoryModule module : modules.get()) {
      Part part = Part.of(module.tile());
      try {
        String health = module.state().health();
        if (HEALTHS.contains(health)) {
          terms.add(Reading.MEMORY_HEALTH, part, health);
        } else {
          terms.absent(Reason.UNSUPPORTED, part, Reading.MEMORY_HEALTH);
        }
      } catch (LevelZeroException e) {
        terms.failed(e, part, Reading.MEMORY_HEALTH);
      }
    }
    samples.addCombined(
        Reading.MEMORY_HEALTH, terms.of(Reading.MEMORY_HEALTH), MemoryHealthReader::worst);
  }

  /** A module that gives no answer could be the worst. */
  private static Sample worst(Reading reading, Part part, List<Sample> modules) {
    return Collections.max(
            modules,
            Comparator.comparingInt(
                module -> module.text() == null ? HEALTHS.size() : HEALTHS.indexOf(module.text())))
        .as(reading, part);
  }
}
