package org.zesd.internal.probe;

import org.zesd.internal.readings.Domain;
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

  static DomainReader of(Domain domain, SysmanDevice device) {
    return switch (domain) {
      case POWER -> new PowerReader(device);
      case MEMORY -> new MemoryReader(device);
      case FABRIC -> new FabricReader(device);
    };
  }
}
