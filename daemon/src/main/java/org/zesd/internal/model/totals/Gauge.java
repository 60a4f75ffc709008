package org.zesd.internal.model.totals;

import java.util.List;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;

/** The readings of which a report gives a peak, a mean or a sum. */
public enum Gauge {
  POWER(Reading.POWER_DRAW),
  MEMORY(Reading.MEMORY_USED),
  UTILIZATION(Reading.UTILIZATION),
  THROTTLED(Reading.THROTTLED),
  THROTTLED_BY_HEAT(Reading.THROTTLED),
  /** The clock while it is throttled, and else 0. */
  THROTTLED_MEGAHERTZ(Reading.THROTTLED);

  public static final List<Gauge> ALL = List.of(values());

  private final Reading reading;

  Gauge(Reading reading) {
    this.reading = reading;
  }

  public Reading reading() {
    return reading;
  }

  public Sample in(DomainSamples samples, Part part) {
    Sample sample = samples.get(reading, part);
    if (this == THROTTLED_BY_HEAT && sample.number() > 0) {
      boolean isHot =
          Sample.allOf(Reading.CLOCK_THROTTLE, samples.samples()).stream()
              .filter(clock -> !part.onTile() || clock.part().tile() == part.tile())
              .anyMatch(clock -> clock.members().contains("thermal"));
      return Sample.of(reading, part, isHot ? 1 : 0);
    } else if (this == THROTTLED_MEGAHERTZ && sample.number() > 0) {
      Sample clock = samples.get(Reading.FREQUENCY, part);
      return clock.isPresent() ? Sample.of(reading, part, clock.number() / 1e6) : clock;
    }
    return sample;
  }

  /** The others are added up over time. */
  boolean hasPeaks() {
    return this == POWER || this == MEMORY;
  }
}
