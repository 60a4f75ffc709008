package org.zesd.internal.server.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.zesd.internal.model.totals.TotalPoint;

class PointRingTest {
  private static final long SECOND = 1_000_000_000;

  private final PointRing ring = new PointRing(12, SECOND, Duration.ofSeconds(1));

  @Test
  void thinsItsPointsAndStillReadsBetweenThem() {
    for (int tenth = 0; tenth <= 200; tenth++) {
      ring.add(new TotalPoint(tenth * SECOND / 10, tenth * 10.0, 0, false));
    }

    assertThat(ring.at(10 * SECOND + SECOND / 4).orElseThrow().amount())
        .isCloseTo(1025, within(1e-9));
    assertThat(ring.at(5 * SECOND)).isEmpty();
    assertThat(ring.at(22 * SECOND))
        .hasValue(new Estimate(2000, 2, true, 2000, OptionalDouble.empty(), 0));
  }

  @Test
  void aTimeInsideAGapIsOnlyAGuessOnceTheNextSampleWasDue() {
    ring.add(new TotalPoint(0, 0, 0, false));
    ring.add(new TotalPoint(SECOND, 100, 0, false));
    ring.add(new TotalPoint(21 * SECOND, 1250, 0, true));

    assertThat(ring.at(3 * SECOND / 2))
        .hasValue(new Estimate(150, 0, false, 100, OptionalDouble.of(1250), 1));
    assertThat(ring.at(6 * SECOND))
        .hasValue(new Estimate(500, 5, true, 100, OptionalDouble.of(1250), 0));
    assertThat(ring.at(21 * SECOND).orElseThrow().guessed()).isFalse();
  }
}
