package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckIT extends Scenario {
  private static final String IDLE =
      "[device *]\nload = 0\nmemory_used_bytes = 40000000\necc = enabled";

  private static List<String> findings(Zesd zesd, String... flags) {
    Run.Result result = zesd.client("check").args(flags).finish();
    assertThat(result.exitCode()).as("%s", result).isEqualTo(1);
    return result.out().lines().toList();
  }

  @Test
  void eachOfSixDefectsIsNamed() {
    String defects =
        """
        [device 0000:18:00.0]
        firmware_version = SIM_0.9
        ecc = disabled
        [device 0000:42:00.0]
        upstream_gen = 3
        upstream_width = 4
        [device 0000:6c:00.0]
        ras_uncorrectable = 7
        [device 0001:18:00.0]
        frequency_mhz = 300
        [device 0001:42:00.0]
        memory_used_bytes = 120259084288
        [port 0001:6c:00.0@0:1]
        status = disabled
        """;
    Zesd zesd = simulate(node("aurora", IDLE, defects)).start();
    zesd.awaitWarmUp();

    assertThat(findings(zesd, "--idle"))
        .containsExactlyInAnyOrder(
            "ze0 0000:18:00.0: firmware GFX SIM_0.9, expected SIM_1.0",
            "ze0 0000:18:00.0: firmware OptionROM SIM_0.9, expected SIM_1.0",
            "ze0 0000:18:00.0: firmware PSC SIM_0.9, expected SIM_1.0",
            "ze0 0000:18:00.0: ECC off, expected on",
            "ze0 0000:18:00.0: links up 9, expected 10",
            "ze1 0000:42:00.0: PCIe Gen3 x4, expected Gen5 x16",
            "ze2 0000:6c:00.0: uncorrectable errors 7, expected 0",
            "ze3 0001:18:00.0: clock 300 MHz, expected 1600 MHz",
            "ze4 0001:42:00.0: memory in use 112.0 GiB, expected none",
            "ze5 0001:6c:00.0: links up 9, expected 10");
  }

  @ParameterizedTest
  @ValueSource(strings = {"aurora", "arc", "laptop"})
  void aSoundNodeHasNoFinding(String name) {
    NodeFile node = node(name);
    Zesd zesd = simulate(node).start();
    assertThat(zesd.client("check").output()).isEqualTo("No findings.\n");

    node.set("[device *]", "load = 0");
    zesd.awaitReading("ze0", "utilization_ratio", "0");
    assertThat(parse(zesd.client("check", "--idle", "--json").output()).get("findings")).isEmpty();
  }

  @Test
  void aLinkThatSavesPowerIsNoFindingAndOneThatLostLanesIs() throws IOException {
    Zesd zesd = simulate(node("aurora", IDLE)).start();
    zesd.setPcie(AURORA.get(1), "current_link_speed", "2.5 GT/s PCIe");
    zesd.awaitReading("ze1", "pcie_generation", "1");
    zesd.client("check").output();

    zesd.setPcie(AURORA.get(1), "current_link_width", "8");
    zesd.awaitHealth("ze1", "warning", "pcie_degraded");
    assertThat(findings(zesd)).contains("ze1 0000:42:00.0: PCIe Gen5 x8, expected Gen5 x16");
  }

  @Test
  void aSavedNodeShowsWhatAllCardsLackAlike() throws IOException {
    NodeFile node = node("aurora", IDLE);
    Zesd zesd = simulate(node).start();
    Path good = folder.resolve("good.json");
    zesd.client("check", "--save", good.toString()).output();
    Files.writeString(good, "\ufeff" + Files.readString(good).replace(",", ",\r\n"));
    zesd.client("check", "--expect", good.toString()).output();

    node.set(IDLE, "limit_watts = 450");
    zesd.awaitReading("ze5", "power_limit_watts", "450");

    eventually(
        () ->
            assertThat(findings(zesd, "--expect", good.toString()))
                .hasSize(6)
                .allMatch(line -> line.contains("power limit 450 W, expected")));
    zesd.client("check").output();
    assertThat(findings(zesd, "--expect", node.path().toString()).get(0))
        .contains("test.node: it is not JSON");
  }

  /** Each change comes just after the slow readings were taken. */
  @Test
  void whatBrokeOrWasPutRightAMomentAgoCounts() throws IOException {
    NodeFile node = node("aurora", IDLE);
    Zesd zesd = simulate(node, "--interval", "1s").start();
    zesd.setPcie(AURORA.get(2), "current_link_width", "8");
    node.set(
        IDLE,
        "[device 0000:18:00.0]\ntemperature_celsius = 110",
        "[device 0000:42:00.0]\nlimit_watts = 450\nclock_mhz = 800",
        "[port 0001:6c:00.0@0:1]\nstatus = failed");

    assertThat(String.join("\n", findings(zesd)))
        .contains("overheated", "450 W", "300-800 MHz", "pcie_degraded", "link_failed");

    zesd.setPcie(AURORA.get(2), "current_link_width", "16");
    node.set(IDLE);
    assertThat(zesd.client("check").output()).isEqualTo("No findings.\n");
  }

  @Test
  void anErrorOfAMomentAgoIsFoundAndKeepsTheNodeFromBeingSaved() {
    NodeFile node = node("aurora", IDLE);
    Zesd zesd = simulate(node, "--interval", "1s").start();
    node.set(IDLE, "[device 0000:18:00.0]", "ras_uncorrectable = 1");

    assertThat(findings(zesd, "--save", folder.resolve("good").toString()))
        .contains("ze0 0000:18:00.0: critical, uncorrectable_errors");
    assertThat(folder.resolve("good")).doesNotExist();
  }

  @Test
  void aMonitorsProcessCanBeOverlooked() {
    Zesd zesd =
        simulate(
                node(
                    "aurora", IDLE, "processes = " + ProcessHandle.current().pid() + ":1073741824"))
            .start();
    zesd.awaitReading("ze5", "processes", "1");
    assertThat(findings(zesd, "--idle", "--ignore", "other"))
        .contains("ze0 0000:18:00.0: processes 1, expected 0");
    assertThat(zesd.client("check", "--idle", "--ignore", "other,java").output())
        .isEqualTo("No findings.\n");
  }
}
