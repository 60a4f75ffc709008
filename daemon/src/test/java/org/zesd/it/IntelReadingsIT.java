package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Readings and reasons on Intel's real driver. */
class IntelReadingsIT extends Scenario {
  private static final int PMT_CARD_ENERGY = 52;
  private static final int PMT_HBM_READS = 92;
  private static final int PMT_REGULATOR = 244;

  @Test
  void eachCardGivesWhatIsPlanted() {
    Zesd zesd = zesd().under(Rig.with(folder, "a770", "b580-pmt", "max1550").wrapper()).start();

    for (String id : List.of("ze0", "ze1", "ze2", "ze2.1")) {
      zesd.awaitNumber(id, "utilization_ratio", 0.25);
    }
    zesd.awaitReading("ze0", "frequency_hertz", "2050000000");
    zesd.awaitReading("ze0", "power_limit_watts", "190");
    zesd.awaitReading("ze0", "throttled", "true");
    zesd.awaitReading("ze0", "pcie_generation", "3");
    zesd.awaitReading("ze0", "temperature_celsius", "55");
    zesd.awaitReading("ze1", "temperature_celsius", "61");
    assertThat(zesd.telemetry("ze1").at("/fans/0/speed_rpm").asInt()).isEqualTo(1200);
  }

  @Test
  void aMaxOnXeHasOneTotalAndNoneForItsTiles() throws IOException {
    Rig rig = Rig.with(folder, "max1550");
    Zesd zesd = zesd("--metrics", "full").under(rig.wrapper()).start();

    rig.setEnergy(0, 143_456_789);

    zesd.awaitReading("ze0", "energy_joules", "20");
    assertThat(zesd.scrape().values("ze_domain_energy_joules_total")).hasSize(2);
    assertThat(zesd.reading("ze0.1", "energy_joules")).isEqualTo("unsupported");
    assertThat(Zesd.reading(zesd.energy("ze0").at("/tiles/1"), "energy_joules"))
        .isEqualTo("unsupported");
    assertThat(zesd.scrape().values("ze_energy_joules_total")).containsExactly(20.0);
  }

  @Test
  void theWrapOfAB580IsCountedAndItsSwitchToHwmonIsNot() throws IOException {
    Rig rig = Rig.with(folder, "b580-pmt");
    Path region = rig.tree().resolve("sys/class/intel_pmt/telem1/telem");
    rig.plant(1, PMT_CARD_ENERGY, 262_140L << 14);
    // The rig's counter stands still, which under load would count as unmeasured.
    Rig.set(rig.load(0), "gt0", 0);
    Rig.set(rig.load(0), "gt1", 0);
    Zesd zesd = zesd().under(rig.wrapper()).start();

    rig.plant(1, PMT_CARD_ENERGY, 6 << 14);
    zesd.awaitReading("ze0", "energy_joules", "10");
    zesd.awaitReading("ze0", "energy_unmeasured_seconds", "0");

    // hwmon stands at 123 J, a rise that only its clock tells from real use.
    Files.write(region, new byte[0]);
    eventually(() -> assertThat(zesd.number("ze0", "energy_unmeasured_seconds")).isPositive());
    zesd.awaitReading("ze0", "energy_joules", "10");

    rig.setEnergy(0, 128_456_789);
    zesd.awaitReading("ze0", "energy_joules", "15");
    assertThat(items(zesd.json("/v1/history").at("/devices/0/power_watts")))
        .isNotEmpty()
        .allMatch(watts -> watts.asDouble() < 200);
  }

  @Test
  void aHotRegulatorIsASensorOfItsOwn() throws IOException {
    Rig rig = Rig.with(folder, "b580-vr", "max1550-pmt");
    rig.plant(2, PMT_REGULATOR, 106);
    Zesd zesd = zesd("--disable", "core").under(rig.wrapper()).start();

    zesd.awaitReading("ze0", "temperature_celsius", "61");
    assertThat(
            zesd.part("ze0", "temperatures", "sensor", "voltage_regulator")
                .get("temperature_celsius")
                .asInt())
        .isEqualTo(106);
    assertThat(
            zesd.part("ze0", "temperatures", "sensor", "global").get("temperature_celsius").asInt())
        .isEqualTo(106);
    zesd.awaitHealth("ze0", "ok");
    // A Max's hottest spot is not its GT, at 64.
    zesd.awaitReading("ze1.1", "temperature_celsius", "66");
  }

  @Test
  void throttlingThatTheDriverLeavesOutIsSeenOnXeAndI915() throws IOException {
    Rig rig = Rig.with(folder, "b580", "a770");
    List<String> prefixes =
        List.of("tile0/gt0/freq0/throttle/reason_", "drm/card1/gt/gt0/throttle_reason_");
    Zesd zesd = zesd("--disable", "core").under(rig.wrapper()).start();

    for (int card = 0; card < 2; card++) {
      String id = "ze" + card;
      Rig.write(rig.sysfs(card, prefixes.get(card) + "pl1"), 0);
      for (String reason : List.of("prochot", "ratl", "vr_thermalert", "vr_tdc")) {
        zesd.awaitReading(id, "throttled", "false");
        Rig.write(rig.sysfs(card, prefixes.get(card) + reason), 1);
        zesd.awaitReading(id, "throttled", "true");
        assertThat(zesd.part(id, "frequencies", "domain", "gpu").at("/throttle_reasons/0").asText())
            .isEqualTo(reason.equals("vr_tdc") ? "current" : "thermal");
        Rig.write(rig.sysfs(card, prefixes.get(card) + reason), 0);
      }
    }
    assertThat(Zesd.reading(zesd.part("ze0", "frequencies", "domain", "media"), "throttle_reasons"))
        .isEqualTo("unsupported");
  }

  @Test
  void aWedgedXeCardIsCritical() throws IOException {
    Rig rig = Rig.with(folder, "b580", "max1550");
    Zesd zesd = zesd("--disable", "core").under(rig.wrapper()).start();

    for (int card = 0; card < 2; card++) {
      String id = "ze" + card;
      zesd.awaitHealth(id, "ok");
      Rig.set(rig.renderNode(card), "ioctl_errno", 125);
      eventually(() -> assertThat(zesd.health(id)).startsWith("critical", "reset_required"));
    }
  }

  @Test
  void eachTileOfAMaxOnXeHasItsOwnUtilisation() throws IOException {
    Rig rig = Rig.with(folder, "max1550");
    Rig.set(rig.load(0), "gt0", 80);
    Rig.set(rig.load(0), "gt1", 0);
    Zesd zesd = zesd("--disable", "core").under(rig.wrapper()).start();

    zesd.awaitNumber("ze0.0", "utilization_ratio", 0.8);
    zesd.awaitReading("ze0.1", "utilization_ratio", "0");
    assertThat(column(zesd.telemetry("ze0.1").get("engines"), "utilization_ratio"))
        .hasSize(3)
        .containsOnly("0");
  }

  @Test
  void memoryTrafficThatKeepsWrappingIsNotServed() throws IOException {
    Rig rig = Rig.with(folder, "max1550-pmt");
    Zesd zesd = zesd("--disable", "core").under(rig.wrapper()).start();
    zesd.awaitReading("ze0.0", "memory_read_bytes", "32000");

    AtomicInteger count = new AtomicInteger(1000);
    eventually(
        () -> {
          rig.plant(101, PMT_HBM_READS, count.decrementAndGet());
          assertThat(zesd.reading("ze0.0", "memory_read_bytes")).isEqualTo("implausible");
        });

    assertThat(zesd.reading("ze0.1", "memory_read_bytes")).isEqualTo("32000");
  }

  @Test
  void theDoctorNamesALibraryThatTheDriverCannotLoad() {
    Rig rig = Rig.with(folder, "max1550-xelink");
    Zesd zesd = zesd("--disable", "core").under(rig.wrapper()).start();

    assertThat(zesd.status().get("missing_libraries").toString()).isEqualTo("[\"libigsc\"]");
    assertThat(zesd.client("doctor").under(rig.wrapper()).finish().out())
        .contains("libigsc does not load")
        .doesNotContain("libnl-genl does not");
  }

  @Test
  void missingAndGarbageFilesEachGiveTheirReason() throws IOException {
    Rig rig = Rig.with(folder, "a770", "a770");
    Files.delete(rig.energyFile(0));
    Files.delete(rig.tree().resolve("sys/class/drm/card0/gt/gt0/rps_act_freq_mhz"));
    Files.writeString(rig.energyFile(1), "x\n");
    Zesd zesd = zesd().under(rig.wrapper()).start();

    zesd.awaitReading("ze0", "energy_joules", "unsupported");
    zesd.awaitReading("ze0", "frequency_hertz", "unsupported");
    zesd.awaitReading("ze1", "energy_joules", "failed");

    rig.setEnergy(1, 5_000_000);
    zesd.awaitReading("ze1", "energy_joules", "0");
  }

  @Test
  void withoutRootWhatNeedsItIsForbidden() throws IOException {
    Rig rig = Rig.with(folder, "a770", "b580-pmt");
    chmod(rig.renderNode(0), "rw-rw-rw-");
    chmod(rig.renderNode(1), "rw-rw-rw-");
    chmod(rig.energyFile(0), "r--------");
    for (String region : List.of("telem3", "telem4")) {
      chmod(rig.tree().resolve("sys/class/intel_pmt/" + region + "/telem"), "r--------");
    }
    Zesd zesd = zesd().under(rig.wrapper()).under(asNobody());
    Run.of("install", "-d", "-o", "65534", zesd.runFolder().toString()).output();
    zesd.start();

    zesd.awaitReading("ze0", "energy_joules", "forbidden");
    zesd.awaitReading("ze0", "utilization_ratio", "forbidden");
    zesd.awaitReading("ze1", "temperature_celsius", "56");
    zesd.awaitReading("ze0", "frequency_hertz", "2050000000");
  }
}
