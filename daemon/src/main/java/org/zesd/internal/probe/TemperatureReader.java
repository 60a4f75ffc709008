package org.zesd.internal.probe;

import java.util.ArrayList;
import java.util.List;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Reason;
import org.zesd.internal.readings.Sample;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;
import org.zesd.l0.TemperatureSensor;

/** Temperatures. */
final class TemperatureReader implements DomainReader {
  private static final double HOTTEST_PLAUSIBLE = 150;

  private final Handles<Handles.Named<TemperatureSensor>> sensors;
  private final boolean hiddenFromUs;

  /** The driver lists no sensors, with success, if it cannot open the card's telemetry region. */
  TemperatureReader(SysmanDevice device, boolean hiddenFromUs) {
    this.sensors =
        Handles.named(device::temperatureSensors, sensor -> Part.of(sensor.tile(), sensor.type()));
    this.hiddenFromUs = hiddenFromUs;
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    if (sensors.get().isEmpty() && hiddenFromUs) {
      samples.otherwise(Reason.FORBIDDEN);
    }
    List<Sample> headline = new ArrayList<>();
    for (Handles.Named<TemperatureSensor> kind : sensors.get()) {
      List<Sample> several = new ArrayList<>();
      for (TemperatureSensor sensor : kind.handles()) {
        several.add(read(sensor, kind.part()));
      }
      Sample hottest = Sample.max(Reading.SENSOR_TEMPERATURE, kind.part(), several);
      samples.add(hottest);
      if (Part.HEADLINE_SENSORS.contains(kind.part().labels().get(0))) {
        headline.add(hottest);
      }
    }
    samples.addCombined(Reading.TEMPERATURE, headline, Sample::max);
  }

  private static Sample read(TemperatureSensor sensor, Part part) {
    try {
      double celsius = sensor.celsius();
      // Sensors that fail have been seen to drop to 0.
      return celsius > 0 && celsius <= HOTTEST_PLAUSIBLE
          ? Sample.of(Reading.SENSOR_TEMPERATURE, part, celsius)
          : Sample.absent(Reading.SENSOR_TEMPERATURE, part, Reason.IMPLAUSIBLE);
    } catch (LevelZeroException e) {
      return Sample.absent(Reading.SENSOR_TEMPERATURE, part, Samples.reasonFor(e));
    }
  }
}
