package org.zesd.internal.server.rest;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.TestNodes;
import org.zesd.internal.model.readings.DeviceReadings;

class NeedTest {
  private static final long NOW = Duration.ofSeconds(10).toNanos();

  @ParameterizedTest
  @CsvSource({"true, -1, false", "false, -1, true", "true, 1, true"})
  void aRequestWaitsForADozingCardUnlessThatIsLostOrStale(
      boolean isUp, long overdue, boolean isMet) {
    DeviceSnapshot card =
        new DeviceSnapshot(
            new DeviceFacts("ze0", TestNodes.card(0, 0).identity(), isUp, Map.of()),
            null,
            Duration.ofSeconds(15),
            new DeviceSnapshot.Rest(true, 0, false),
            new DeviceReadings(List.of()),
            overdue,
            Map.of());

    assertThat(
            Need.GLANCE.isMetBy(
                TestNodes.of(NOW, List.of(card)), NOW, Duration.ofSeconds(1), false))
        .isEqualTo(isMet);
  }
}
