package org.zesd.internal.probe;

import org.zesd.internal.readings.Domain;
import org.zesd.internal.wire.Identity;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;

/** Turns one Sysman domain of one device into samples, in base units. */
interface DomainReader {
  /**
   * Adds what can be read.
   *
   * @throws LevelZeroException if nothing of the domain can be
   */
  void read(Samples samples) throws LevelZeroException;

  static DomainReader of(
      Domain domain, SysmanDevice device, Identity identity, Sysfs sysfs, Privileges privileges) {
    return switch (domain) {
      case POWER -> new PowerReader(device);
      case LIMITS -> new LimitReader(device);
      case MEMORY -> new MemoryReader(device, privileges);
      case ENGINES -> new EngineReader(device, privileges);
      case FREQUENCY -> new FrequencyReader(device);
      case TEMPERATURE ->
          new TemperatureReader(device, !privileges.root() && sysfs.hasTelemetryRegion());
      case FANS -> new FanReader(device);
      case PCIE -> new PcieReader(device, sysfs.currentLink(identity.address()));
      case FABRIC -> new FabricReader(device);
      case FABRIC_ERRORS -> new FabricErrorReader(device);
      case RAS -> new RasReader(device);
      case ECC -> samples -> FactReaders.ecc(device, samples);
      case FIRMWARE -> samples -> FactReaders.firmware(device, samples);
      case STATE -> samples -> FactReaders.state(device, samples);
      case PROCESSES -> samples -> FactReaders.processes(device, samples);
    };
  }
}
