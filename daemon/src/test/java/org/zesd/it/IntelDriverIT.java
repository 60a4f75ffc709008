package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is planted under Intel's real driver comes out of REST and /metrics. */
class IntelDriverIT extends Scenario {
  private static final long GIB = 1L << 30;

  @ParameterizedTest(name = "{0} with --init {1}")
  @CsvSource({
    "a770,    auto,   zes,    A770,      16, 1, 1",
    "a770,    legacy, legacy, A770,      16, 1, 1",
    "b580,    auto,   zes,    B580,      12, 3, 1",
    // The second tile uses twice what the first does.
    "max1550, auto,   zes,    Max 1550, 128, 2, 3",
  })
  void servesWhatIsPlantedAndFollowsIt(
      String card, String init, String mode, String model, long size, long used, int usedFactor)
      throws IOException {
    Rig rig = Rig.with(folder, card);
    Zesd zesd = zesd("--init", init, "--metrics", "full").under(rig.wrapper()).start();

    assertThat(zesd.status().get("init_mode").asText()).isEqualTo(mode);
    assertThat(zesd.status().get("simulated").asBoolean()).isFalse();
    JsonNode device = zesd.json("/v1/devices/ze0");
    assertThat(device.get("bdf").asText()).isEqualTo("0000:13:00.0");
    assertThat(device.get("model").asText()).contains(model);
    assertThat(device.get("memory_bytes").asLong()).isEqualTo(size * GIB);
    assertServed(zesd, used * usedFactor * GIB, 123.456789, 0);

    rig.setMemoryUsed(0, 4 * GIB);
    rig.setEnergy(0, 133_456_789);

    eventually(() -> assertServed(zesd, 4L * usedFactor * GIB, 133.456789, 10));
  }

  private static void assertServed(Zesd zesd, long usedBytes, double rawJoules, double joules) {
    Scrape scrape = zesd.scrape();
    String address = "bdf=0000:13:00.0";
    assertThat(zesd.number("ze0", "memory_used_bytes")).isEqualTo((double) usedBytes);
    assertThat(scrape.values("ze_memory_used_bytes", address)).containsExactly((double) usedBytes);
    assertThat(zesd.telemetry("ze0").at("/power_domains/0/raw_energy_joules").asDouble())
        .isEqualTo(rawJoules);
    assertThat(scrape.values("ze_domain_raw_energy_joules", address)).contains(rawJoules);
    assertThat(zesd.number("ze0", "energy_joules")).isCloseTo(joules, within(1e-6));
    assertThat(scrape.values("ze_energy_joules_total", address))
        .containsExactly(zesd.number("ze0", "energy_joules"));
  }

  @Test
  void namesCardsByAddressWhateverOrderTheDriverListsThemIn() {
    Zesd zesd =
        zesd().under(Rig.with(folder, "b580", "a770", "max1550", "b580-pmt").wrapper()).start();

    assertThat(column(zesd.devices(), "bdf"))
        .containsExactly("0000:13:00.0", "0000:23:00.0", "0000:33:00.0", "0000:43:00.0");
    assertThat(column(zesd.devices().at("/2/tiles"), "id")).containsExactly("ze2.0", "ze2.1");
  }
}
