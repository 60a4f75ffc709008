package org.zesd.internal.probe;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.PowerDomain;
import org.zesd.l0.SysmanDevice;

/** Raw energy counters. The server turns them into totals, since it outlives the probe. */
final class PowerReader implements DomainReader {
  private final Handles<PowerDomain> domains;

  PowerReader(SysmanDevice device) {
    domains = new Handles<>(device::powerDomains);
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    Set<Part> seen = new HashSet<>();
    List<PowerDomain> listed = domains.get();
    samples.startClock();
    for (PowerDomain domain : listed) {
      Part part = Part.of(domain.tile(), domain.kind());
      if (!seen.add(part)) {
        continue;
      }
      try {
        PowerDomain.Energy energy = domain.energy();
        samples.add(Reading.RAW_ENERGY, part, energy.joules());
        samples.add(Reading.RAW_ENERGY_TIME, part, energy.timestampSeconds());
      } catch (LevelZeroException e) {
        samples.failed(e, part, Reading.RAW_ENERGY);
      }
    }
  }
}
