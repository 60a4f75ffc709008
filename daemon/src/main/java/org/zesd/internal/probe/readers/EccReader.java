package org.zesd.internal.probe.readers;

import java.util.Map;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.l0.EccState;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;

/** Whether device memory corrects errors. */
record EccReader(SysmanDevice device) implements DomainReader {
  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    EccState ecc = device.ecc();
    Map.of(Reading.ECC_ENABLED, ecc.current(), Reading.ECC_PENDING, ecc.pending())
        .forEach(
            (reading, state) -> {
              if (!state.equals("unknown")) {
                samples.add(reading, Part.CARD, state.equals("enabled"));
              }
            });
  }
}
