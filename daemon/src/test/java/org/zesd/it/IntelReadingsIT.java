package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Readings and reasons on Intel's real driver. */
class IntelReadingsIT extends Bench {
  private static final int PMT_CARD_ENERGY = 52;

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
    zesd.awaitReading("ze0", "temperature_celsius", "unsupported");
    zesd.awaitReading("ze1", "temperature_celsius", "61");
    assertThat(zesd.telemetry("ze1").at("/fans/0/speed_rpm").asInt()).isEqualTo(1200);
  }

  @Test
  void sixPowerDomainsGiveOneTotal() throws IOException {
    Rig rig = Rig.with(folder, "max1550");
    Zesd zesd = zesd("--metrics", "full").under(rig.wrapper()).start();

    rig.setEnergy(0, 143_456_789);

    zesd.awaitReading("ze0", "energy_joules", "20");
    assertThat(zesd.scrape().values("ze_domain_energy_joules_total")).hasSize(6);
    assertThat(zesd.scrape().values("ze_energy_joules_total")).containsExactly(20.0);
  }

  @Test
  void theWrapOfAB580IsCountedAndItsSwitchToHwmonIsNot() throws IOException {
    Rig rig = Rig.with(folder, "b580-pmt");
    Path region = rig.tree().resolve("sys/class/intel_pmt/telem1/telem");
    plant(region, 262_140);
    Zesd zesd = zesd().under(rig.wrapper()).start();

    plant(region, 6);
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

  private static void plant(Path region, long joules) throws IOException {
    Rig.overwrite(
        region,
        PMT_CARD_ENERGY,
        ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt((int) (joules << 14)).array());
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
    zesd.awaitReading("ze1", "temperature_celsius", "forbidden");
    zesd.awaitReading("ze0", "frequency_hertz", "2050000000");
  }
}
