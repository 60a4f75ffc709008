package org.zesd.internal.server.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.zesd.internal.model.EnergyPoint;

class PointRingTest {
  private static final long SECOND = 1_000_000_000;

  @Test
  void thinsItsPointsAndStillReadsBetweenThem() {
    PointRing track = new PointRing(12, SECOND);
    for (int tenth = 0; tenth <= 200; tenth++) {
      track.add(new EnergyPoint(tenth * SECOND / 10, tenth * 10.0, 0));
    }

    assertThat(track.at(10 * SECOND + SECOND / 4, 3 * SECOND).orElseThrow().joules())
        .isCloseTo(1025, within(1e-9));
    assertThat(track.at(5 * SECOND, 3 * SECOND)).isEmpty();
    assertThat(track.at(22 * SECOND, 3 * SECOND)).hasValue(new EnergyPoint(22 * SECOND, 2000, 2));
  }

  @Test
  void aTimeInsideAWideGapIsOnlyAGuess() {
    PointRing track = new PointRing(12, SECOND);
    track.add(new EnergyPoint(0, 0, 0));
    track.add(new EnergyPoint(20 * SECOND, 800, 0));

    assertThat(track.at(5 * SECOND, 3 * SECOND)).hasValue(new EnergyPoint(5 * SECOND, 200, 5));
    assertThat(track.at(20 * SECOND, 3 * SECOND)).hasValue(new EnergyPoint(20 * SECOND, 800, 0));
  }
}
