package org.zesd.internal.probe;

import java.util.Map;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.l0.EccState;
import org.zesd.l0.Firmware;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;

/** The domains that are one call each, with nothing to remember in between. */
final class FactReaders {
  private FactReaders() {}

  static void ecc(SysmanDevice device, Samples samples) throws LevelZeroException {
    EccState ecc = device.ecc();
    Map.of(Reading.ECC_ENABLED, ecc.current(), Reading.ECC_PENDING, ecc.pending())
        .forEach(
            (reading, state) -> {
              if (!state.equals("unknown")) {
                samples.add(reading, Part.CARD, state.equals("enabled"));
              }
            });
  }

  static void firmware(SysmanDevice device, Samples samples) throws LevelZeroException {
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
