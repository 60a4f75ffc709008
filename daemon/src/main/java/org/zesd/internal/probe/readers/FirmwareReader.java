package org.zesd.internal.probe.readers;

import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.l0.Firmware;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;

/** The versions of the firmware. */
record FirmwareReader(SysmanDevice device) implements DomainReader {
  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    for (Firmware firmware : device.firmware()) {
      if (firmware.name().isPresent() && firmware.version().isPresent()) {
        samples.add(
            Reading.FIRMWARE_VERSION,
            Part.of(firmware.tile(), firmware.name().get().replaceAll("[^ -~]", "?")),
            firmware.version().get());
      }
    }
  }
}
