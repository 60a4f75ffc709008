package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A Max whose firmware hangs, is busy, or has something to tell; and the errors that it counts. */
@Order(Scenario.EARLY)
class FirmwareIT extends Scenario {
  private static final long GIB = 1L << 30;
  private static final int CRITICAL = 2;

  private Rig rig;

  private Zesd zesdOn(String... cards) {
    rig = Rig.with(folder, cards);
    return zesd("--disable", "core", "--metrics", "full").under(rig.wrapper());
  }

  @ParameterizedTest
  @ValueSource(strings = {"max1550-firmware", "max1550-firmware-i915"})
  void aHungFirmwareCostsOnlyItsOwnReadings(String card) throws IOException {
    Zesd zesd = zesdOn(card).flags("--interval", "500ms").start();
    zesd.awaitNumber("ze0", "utilization_ratio", 0.25);
    ProcessHandle probe = zesd.probe();

    Rig.set(rig.firmware(0), "hang", 1);

    List<JsonNode> seen = new ArrayList<>();
    eventually(
        () -> {
          seen.add(zesd.telemetry("ze0"));
          assertThat(zesd.problems()).containsExactly("call_set_aside");
        });
    for (String field :
        List.of(
            "energy_joules",
            "memory_used_bytes",
            "utilization_ratio",
            "frequency_hertz",
            "processes")) {
      assertThat(seen)
          .as(field)
          .allSatisfy(each -> assertThat(Zesd.reading(each, field)).isNotIn("stale", "failed"));
    }
    rig.setEnergy(0, 133_456_789);
    rig.setMemoryUsed(0, 4 * GIB);
    zesd.awaitReading("ze0", "energy_joules", "10");
    zesd.awaitNumber("ze0", "memory_used_bytes", (double) (card.endsWith("i915") ? 4 : 12) * GIB);
    zesd.awaitHealth("ze0", "warning", "readings_failed");

    Rig.set(rig.firmware(0), "hang", 0);
    zesd.awaitHealth("ze0", "ok");
    assertThat(zesd.probe()).isEqualTo(probe);
  }

  @Test
  void aFirmwareThatHangsFromTheStartLeavesTheCardListed() throws IOException {
    Zesd zesd = zesdOn("max1550-firmware-ras", "max1550-firmware-ras");
    Rig.set(rig.firmware(0), "hang", 1);

    zesd.start();

    zesd.awaitReading("ze0", "energy_joules", "0");
    zesd.awaitNumber("ze0", "memory_used_bytes", 6.0 * GIB);
    zesd.awaitReading("ze1", "ras_uncorrectable_errors", "0");
  }

  @Test
  void aRepairAppliedAtBootIsNoFault() throws IOException {
    Zesd zesd = zesdOn("max1550-firmware");
    Rig.set(rig.firmware(0), "repairs_applied", 2);

    zesd.start().awaitReading("ze0", "reset_required", "false");

    zesd.awaitHealth("ze0", "ok");
  }

  @Test
  void aBusyFirmwareNeitherMendsMemoryNorMakesOldErrorsNew() throws IOException {
    Zesd zesd = zesdOn("max1550-firmware-ras");
    Rig.set(rig.firmware(0), "memory_health", CRITICAL);
    Rig.set(rig.firmware(0), "uncorrectable_errors", 5);
    zesd.start().awaitHealth("ze0", "critical", "memory_critical");
    zesd.awaitReading("ze0", "ras_uncorrectable_errors", "5");

    Rig.set(rig.firmware(0), "busy", 1);
    ProcessHandle first = zesd.probe();
    zesd.signal("HUP");
    eventually(() -> assertThat(zesd.probe()).isNotEqualTo(first));
    eventually(() -> assertThat(memoryErrors(zesd)).containsExactly());

    assertThat(zesd.health("ze0")).startsWith("critical", "memory_critical");
    assertThat(zesd.client("health").finish().exitCode()).isEqualTo(1);
    assertThat(zesd.number("ze0", "ras_uncorrectable_errors")).isEqualTo(5);

    Rig.set(rig.firmware(0), "busy", 0);
    eventually(() -> assertThat(memoryErrors(zesd)).containsExactly(5.0, 0.0));
    assertThat(zesd.number("ze0", "ras_uncorrectable_errors")).isEqualTo(5);
  }

  private static List<Double> memoryErrors(Zesd zesd) {
    return zesd.scrape().values("ze_ras_errors_total", "severity=uncorrectable", "category=memory");
  }

  @Test
  void aUsersFaultsAreCountedApartAndErrorsBetweenTilesAreCounted() throws IOException {
    Zesd zesd = zesdOn("max1550-firmware-ras", "a770-ras").start();
    zesd.awaitReading("ze1", "ras_engine_resets", "0");

    Rig.write(rig.sysfs(1, "drm/card1/gt/gt0/error_counter/engine_reset"), 2);
    Rig.write(rig.sysfs(1, "drm/card1/gt/gt0/error_counter/eu_attention"), 3);
    Rig.write(rig.sysfs(1, "drm/card1/gt/gt0/error_counter/driver_ggtt"), 4);
    Rig.write(rig.sysfs(0, "drm/card0/gt/gt1/error_counter/soc_fatal_mdfi_east"), 7);

    zesd.awaitReading("ze1", "ras_driver_errors", "4");
    zesd.awaitReading("ze1", "ras_programming_errors", "3");
    zesd.awaitReading("ze1", "ras_engine_resets", "2");
    zesd.awaitReading("ze0.1", "ras_uncorrectable_errors", "7");
    assertThat(zesd.scrape().values("ze_ras_uncorrectable_errors_total")).containsExactly(7.0, 0.0);
  }
}
