package org.zesd.internal.probe.readers;

import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.l0.Fan;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;

/** Fan speeds. */
final class FanReader implements DomainReader {
  private final Handles<Fan> fans;

  FanReader(SysmanDevice device) {
    fans = new Handles<>(device::fans);
  }

  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    int number = 0;
    for (Fan fan : fans.get()) {
      Part part = Part.of(fan.tile(), Integer.toString(number++));
      try {
        samples.add(Reading.FAN_SPEED, part, fan.rpm().stream().asDoubleStream().findFirst());
      } catch (LevelZeroException e) {
        samples.failed(e, part, Reading.FAN_SPEED);
      }
    }
    if (number > 0) {
      samples.add(Sample.max(Reading.FAN, Part.CARD, samples.of(Reading.FAN_SPEED)));
    }
  }
}
