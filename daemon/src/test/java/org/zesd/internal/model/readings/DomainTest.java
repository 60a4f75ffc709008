package org.zesd.internal.model.readings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DomainTest {
  @ParameterizedTest
  @CsvSource({
    "RAW_ENERGY, 1000, 1000",
    "MEMORY_USED, 1000, 1000",
    "UTILIZATION, 1000, 1000",
    "THROTTLED, 1000, 1000",
    "TEMPERATURE, 100, 500",
    "TEMPERATURE, 1000, 5000",
    "TEMPERATURE, 2000, 4000",
    "PORT_STATUS, 3000, 3000",
    "PCIE_LANES, 60000, 60000",
    "PROCESS_COUNT, 2000, 10000",
    "CLOCK_MAX, 1000, 5000"
  })
  void aReadingHasItsPeriodAtAnInterval(Reading reading, long intervalMillis, long millis) {
    assertThat(reading.domain().periodNanos(intervalMillis * 1_000_000))
        .isEqualTo(millis * 1_000_000);
  }
}
