package org.zesd.internal.probe.readers;

import java.util.EnumMap;
import java.util.Map;
import org.zesd.internal.model.readings.Domain;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.MemoryModule;
import org.zesd.l0.SysmanDevice;

/** Turns one Sysman domain of one device into samples, in base units. */
public interface DomainReader {
  /**
   * Adds what can be read.
   *
   * @throws LevelZeroException if nothing of the domain can be
   */
  void read(SampleCollector samples) throws LevelZeroException;

  /** A reader for each domain. Those of different lanes do not wait for each other. */
  static Map<Domain, DomainReader> allOf(Card card) {
    SysmanDevice device = card.sysman();
    Handles<MemoryModule> memory = MemoryReader.modulesOf(device);
    PowerReader power = new PowerReader(card);
    FrequencyReader frequency = new FrequencyReader(card);
    FabricReader fabric = new FabricReader(device.independent());
    Map<Domain, DomainReader> readers = new EnumMap<>(Domain.class);
    for (Domain domain : Domain.ALL) {
      // The firmware's lane goes on without a call that hangs, so each has its own way in.
      SysmanDevice own = domain.lane() == Domain.Lane.FIRMWARE ? device.independent() : device;
      readers.put(
          domain,
          switch (domain) {
            case POWER -> power;
            case REGIONS -> power::readSources;
            case SLEEP -> samples -> {};
            case LIMITS -> new LimitReader(own);
            case MEMORY -> new MemoryReader(card, memory);
            case MEMORY_TRAFFIC -> new MemoryTrafficReader(card, memory);
            case MEMORY_HEALTH -> new MemoryHealthReader(own);
            case ENGINES -> new EngineReader(card);
            case FREQUENCY -> frequency::readClocks;
            case CLOCK_LIMITS -> frequency::readLimits;
            case TEMPERATURE -> new TemperatureReader(card);
            case FANS -> new FanReader(own);
            case PCIE -> new PcieReader(card, own);
            case FABRIC -> fabric::readStates;
            case FABRIC_TRAFFIC -> fabric::readTraffic;
            case FABRIC_ERRORS -> fabric::readErrors;
            case RAS -> new RasReader(own);
            case ECC -> new EccReader(own);
            case FIRMWARE -> new FirmwareReader(own);
            case STATE -> new StateReader(own, card.renderNode());
            case PROCESSES -> new ProcessReader(card, device.independent());
          });
    }
    return readers;
  }
}
