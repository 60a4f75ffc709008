package org.zesd.internal.model.totals;

import java.util.List;
import org.zesd.internal.model.readings.Reading;

/** The readings of which a report gives a peak, a mean or a sum. */
public enum Gauge {
  POWER(Reading.POWER_DRAW),
  MEMORY(Reading.MEMORY_USED),
  UTILIZATION(Reading.UTILIZATION),
  THROTTLED(Reading.THROTTLED);

  public static final List<Gauge> ALL = List.of(values());

  private final Reading reading;

  Gauge(Reading reading) {
    this.reading = reading;
  }

  public Reading reading() {
    return reading;
  }

  /** The others are added up over time. */
  boolean hasPeaks() {
    return this == POWER || this == MEMORY;
  }
}
