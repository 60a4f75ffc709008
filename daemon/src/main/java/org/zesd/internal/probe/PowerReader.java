package org.zesd.internal.probe;

import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.PowerDomain;
import org.zesd.l0.SysmanDevice;

/** Raw energy counters. The server turns them into totals, since it outlives the probe. */
final class PowerReader implements DomainReader {
  private final Handles<Handles.Named<PowerDomain>> domains;

  PowerReader(SysmanDevice device) {
    domains = Handles.named(device::powerDomains, domain -> Part.of(domain.tile(), domain.kind()));
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    for (Handles.Named<PowerDomain> domain : domains.get()) {
      Part part = domain.part();
      try {
        add(samples, part, domain.first().energy());
      } catch (LevelZeroException e) {
        samples.failed(e, part, Reading.RAW_ENERGY);
      }
    }
  }

  private static void add(Samples samples, Part part, PowerDomain.Energy energy) {
    samples.add(Reading.RAW_ENERGY, part, energy.joules());
    samples.add(Reading.RAW_ENERGY_TIME, part, energy.timestampSeconds());
  }
}
