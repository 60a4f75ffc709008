package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** On xe, whoever holds an engine counter keeps the card awake. */
@Order(Scenario.EARLY)
class IdleCardIT extends Scenario {
  private static boolean isKeptAwake(Rig rig, int card) {
    return Run.of("flock", "-n", rig.load(card).toString(), "true").finish().exitCode() != 0;
  }

  @Test
  void anIdleXeCardIsFreedOfItsCountersWithinAMinuteAndMeasuredWhenItWakes() throws IOException {
    Rig rig = Rig.with(folder, "b580", "b580");
    Zesd zesd = zesd("--disable", "core", "--idle-interval", "2s").under(rig.wrapper()).start();
    zesd.awaitNumber("ze0", "utilization_ratio", 0.25);
    assertThat(isKeptAwake(rig, 0)).isTrue();

    Rig.set(rig.load(0), "gt0", 0);
    Rig.set(rig.load(0), "gt1", 0);

    before(Duration.ofMinutes(1), () -> assertThat(isKeptAwake(rig, 0)).isFalse());
    zesd.awaitReading("ze0", "engines", "asleep");
    // The rig's counter stands still, which counted as unmeasured while the card had its load.
    double unmeasured = zesd.number("ze0", "energy_unmeasured_seconds");
    zesd.awaitReading("ze0", "utilization_ratio", "0");
    zesd.awaitNumber("ze1", "utilization_ratio", 0.25);
    eventually(
        () ->
            assertThat(zesd.json("/v1/energy?device=ze0").get("resolution_seconds").asInt())
                .isEqualTo(2));
    assertThat(isKeptAwake(rig, 0)).isFalse();
    zesd.awaitNextSample();
    assertThat(zesd.number("ze0", "energy_unmeasured_seconds"))
        .isEqualTo(unmeasured)
        .isLessThan(10);
    assertThat(zesd.status().get("probe_restarts").asInt()).isZero();

    Rig.set(rig.load(0), "gt1", 60);
    zesd.awaitNumber("ze0", "utilization_ratio", 0.6);
  }
}
