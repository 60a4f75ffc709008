package org.zesd.internal.probe.readers;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.TemperatureSensor;

/** Temperatures. */
final class TemperatureReader implements DomainReader {
  private static final double HOTTEST_PLAUSIBLE = 150;
  private static final double LOWEST_PLAUSIBLE_LIMIT = 70;

  private final Handles<Handles.Named<TemperatureSensor>> sensors;
  private final Hwmon hwmon;
  private @Nullable List<Sample> critical;
  private final boolean max;
  private final AtomicBoolean wantsDetails;

  /** The driver lists no sensors, with success, if it cannot open the card's telemetry region. */
  private final boolean hiddenFromUs;

  TemperatureReader(Card card) {
    sensors =
        Handles.named(
            card.sysman()::temperatureSensors, sensor -> Part.of(sensor.tile(), sensor.type()));
    hwmon = new Hwmon(card);
    max = card.identity().isMax();
    wantsDetails = card.wantsDetails();
    hiddenFromUs = !card.privileges().root() && !card.sysfs().telemetryRegions().isEmpty();
  }

  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    List<Handles.Named<TemperatureSensor>> kinds = sensors.getOrNone();
    if (kinds.isEmpty() && hiddenFromUs) {
      samples.otherwise(Reason.FORBIDDEN);
    }
    kinds.stream()
        .filter(TemperatureReader::isHeadline)
        .forEach(kind -> samples.add(hottest(kind)));
    boolean sparing =
        !max && !wantsDetails.get() && offered(samples, "gpu").stream().anyMatch(Sample::isPresent);
    for (Handles.Named<TemperatureSensor> kind : kinds) {
      if (!isHeadline(kind)) {
        samples.add(
            sparing
                ? Sample.absent(Reading.SENSOR_TEMPERATURE, kind.part(), Reason.RESTING)
                : hottest(kind));
      }
    }
    if (Stream.of("gpu", "global")
        .flatMap(kind -> offered(samples, kind).stream())
        .allMatch(sensor -> sensor.reason() == Reason.FORBIDDEN)) {
      hwmon.temperatures().forEach(sensor -> samples.replace(plausible(sensor)));
    }
    List<Sample> headline = offered(samples, "gpu");
    // On a Max, global is the hottest spot of the tile. On Arc B it takes in the regulators.
    if (max || headline.isEmpty()) {
      headline.addAll(offered(samples, "global"));
    }
    headline.addAll(offered(samples, "memory"));
    samples.addCombined(Reading.TEMPERATURE, headline, Sample::max);
    critical = critical == null ? hwmon.criticalTemperatures() : critical;
    for (Sample limit : critical) {
      if (limit.number() >= LOWEST_PLAUSIBLE_LIMIT
          && headline.stream().anyMatch(sensor -> sensor.part().equals(limit.part()))) {
        samples.add(limit);
      }
    }
  }

  private static Sample hottest(Handles.Named<TemperatureSensor> kind) {
    List<Sample> several = new ArrayList<>();
    for (TemperatureSensor sensor : kind.handles()) {
      several.add(read(sensor, kind.part()));
    }
    return Sample.max(Reading.SENSOR_TEMPERATURE, kind.part(), several);
  }

  private static boolean isHeadline(Handles.Named<TemperatureSensor> kind) {
    return Part.HEADLINE_SENSORS.containsAll(kind.part().labels());
  }

  private static List<Sample> offered(SampleCollector samples, String kind) {
    List<Sample> found = samples.of(Reading.SENSOR_TEMPERATURE);
    found.removeIf(
        sensor -> sensor.reason() == Reason.UNSUPPORTED || !sensor.part().labels().contains(kind));
    return found;
  }

  private static Sample read(TemperatureSensor sensor, Part part) {
    try {
      return plausible(Sample.of(Reading.SENSOR_TEMPERATURE, part, sensor.celsius()));
    } catch (LevelZeroException e) {
      return Sample.absent(Reading.SENSOR_TEMPERATURE, part, SampleCollector.reasonFor(e));
    }
  }

  /** Sensors that fail have been seen to drop to 0. */
  private static Sample plausible(Sample sensor) {
    return !sensor.isPresent() || (sensor.number() > 0 && sensor.number() <= HOTTEST_PLAUSIBLE)
        ? sensor
        : Sample.absent(Reading.SENSOR_TEMPERATURE, sensor.part(), Reason.IMPLAUSIBLE);
  }
}
