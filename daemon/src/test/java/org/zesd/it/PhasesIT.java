package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Short regions, their names and the sum over ranks, at the default period. */
@Tag(Scenario.ACCURACY)
class PhasesIT extends Scenario {
  private static final String FULL = "[device *]\nload = 1";

  private Zesd zesd;

  private Run shell(String script) {
    return Run.of("sh", "-ec", "cd \"$0\"; " + script, folder.toString())
        .env("PKG_CONFIG_PATH", BUILT.resolve("lib/pkgconfig"))
        .env("PYTHONPATH", BUILT.resolve("share/python"))
        .env("PYTHONDONTWRITEBYTECODE", 1)
        .env("PATH", BUILT + "/bin:/usr/bin:/bin")
        .env("ZESD_FS_ROOT", folder)
        .env("ZESD_SOCKET", zesd.socket());
  }

  private JsonNode stored(String name) throws IOException {
    return parse(Files.readString(folder.resolve(name)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"./phases high low", "python3 phases.py high low"})
  void eachShortPhaseIsWithinThreePercent(String program) throws IOException {
    String base = Files.readString(node("aurora").path());
    Files.writeString(folder.resolve("high"), base + "[device *]\nload = 1\n");
    Files.writeString(folder.resolve("low"), base + "[device *]\nload = 0\n");
    Path file = Files.copy(folder.resolve("low"), folder.resolve("phases.node"));
    zesd = zesd("--simulate", file.toString(), "--interval", "1s").start().awaitWarmUp();
    Files.writeString(
        folder.resolve("phases.py"),
        """
        import os, sys, time, zesd
        regions = []
        for i in range(4):
            os.link(sys.argv[1 + i % 2], "next"), os.rename("next", "phases.node")
            with zesd.region(name="low" if i % 2 else "high") as region:
                time.sleep(1.2 if i % 2 else 2.2)
            regions.append(region)
        for region in regions:
            print(region.seconds, region.joules, region.error_joules)
        """);
    shell("cc -o phases \"$1\" $(pkg-config --cflags --libs zesd)")
        .args(CHECKOUT + "/clients/test/phases.c")
        .output();

    // A busy machine can hold up a read, so each run has its chance.
    eventually(
        () -> {
          List<String> lines =
              shell("zesd run --output report " + program)
                  .env("ZE_AFFINITY_MASK", "0,1")
                  .output()
                  .lines()
                  .toList();
          assertThat(lines).hasSize(4);
          for (int i = 0; i < 4; i++) {
            double[] figures =
                Stream.of(lines.get(i).split(" ")).mapToDouble(Double::parseDouble).toArray();
            double truth = figures[0] * (i % 2 == 0 ? 500 : 280);
            System.out.printf(
                "%s: error %+.2f%%, bound %.1f%%%n",
                program, 100 * (figures[1] / truth - 1), 100 * figures[2] / truth);
            assertThat(figures[1])
                .isCloseTo(truth, withinPercentage(3))
                .isCloseTo(truth, within(figures[2]));
          }
          JsonNode low = stored("report").at("/phases/1");
          assertThat(low.get("name").asText() + low.get("count") + low.get("complete"))
              .isEqualTo("low2true");
          assertThat(low.get("energy_joules").asDouble())
              .isCloseTo(280 * low.get("seconds").asDouble(), withinPercentage(3));

          shell(
                  "zesd run --device ze0 --output report sh -c 'ln high next; mv next phases.node; sleep 1; ln low next; mv next phases.node'")
              .output();
          assertThat(stored("report").at("/devices/0/mean_power_watts").asDouble())
              .isCloseTo(500, withinPercentage(3));
        });
  }

  private double reads() {
    return zesd.text("/metrics")
        .lines()
        .filter(line -> line.matches("zesd_read\\w*_count.*\"regions\".*"))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void onlyACallerOnTheSocketGetsFurtherReadsAndOnlyIfTheSiteAllows(boolean allows) {
    zesd =
        simulate(node("aurora"), "--metrics", "full")
            .flags(allows ? new String[0] : new String[] {"--disable", "regions"})
            .start()
            .awaitWarmUp();
    zesd.text("/v1/mark");
    zesd.text("/v1/samples?device=ze0&read_ms=2000");
    zesd.letSamplesPass(3);
    assertThat(reads()).isZero();
    zesd.letSamplesPass(6);
    zesd.client("mark").output();
    zesd.letSamplesPass(3);
    assertThat(reads()).isEqualTo(allows ? 6 : 0);
  }

  @Test
  void aRegionTakesAllDevicesAListOrAnIndexAndAWrongOneWarnsOnce() {
    zesd =
        simulate(node("aurora", FULL, "[device " + AURORA.get(2) + "]", "load = 0"))
            .start()
            .awaitWarmUp();
    Run.Result result =
        shell("exec python3 -c \"$1\"")
            .args(
                """
        import time, zesd
        synced = []
        wrong = [zesd.region("ze9"), zesd.region(7)]
        regions = [zesd.region(each, sync=lambda: synced.append(1)) for each in (None, ["ze0", "ze2"], 1, "xpu:0")]
        time.sleep(1)
        for region in regions:
            region.end()
        print(*(round(region.joules / region.seconds, -1) for region in regions), len(synced))
        """)
            .env("ZE_FLAT_DEVICE_HIERARCHY", "COMPOSITE")
            .env("ZE_AFFINITY_MASK", "1,2,3")
            .finish()
            .succeeded();
    assertThat(result.out()).isEqualTo("1280.0 780.0 280.0 500.0 8\n");
    assertThat(result.err())
        .containsOnlyOnce(
            "RuntimeWarning: zesd measures no region: no device or tile is named 'ze9'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"i915", "xe"})
  void theRanksOnAllTilesAddUpToTheCards(String driver) throws IOException {
    zesd =
        simulate(node("aurora", "[device *]", "load = 0.5", "kernel_driver = " + driver))
            .start()
            .awaitWarmUp();
    Files.writeString(
        folder.resolve("rank.py"),
        "import time, zesd\nwith zesd.region(name='step'): time.sleep(2)\n");
    shell(
            """
        for rank in $(seq 0 12); do
          tile=ze$((rank % 12 / 2)).$((rank % 2))
          PMI_RANK=$rank PMI_SIZE=13 ZESD_RANK_DEVICE=$tile zesd run --device $tile --output r.%r.json python3 rank.py &
        done; wait
        """)
        .output();
    double seconds = 0;
    double phaseSeconds = 0;
    for (int rank = 0; rank < 12; rank++) {
      seconds += stored("r." + rank + ".json").get("seconds").asDouble() / 12;
      phaseSeconds += stored("r." + rank + ".json").at("/phases/0/seconds").asDouble() / 12;
    }
    JsonNode sum = parse(shell("zesd sum --json $(seq -f r.%g.json 0 12)").output());
    assertThat(sum.get("energy_joules").asDouble() / seconds).isCloseTo(2340, withinPercentage(1));
    assertThat(sum.at("/phases/0/energy_joules").asDouble() / phaseSeconds)
        .isCloseTo(2340, withinPercentage(1));
    assertThat(sum.at("/phases/0/count").asInt()).isEqualTo(13);
    assertThat(items(sum.get("reasons")))
        .allMatch(reason -> reason.asText().contains("rank 12 ran for longer"));
    assertThat(shell("zesd sum r.[0-5].json").output())
        .contains("at least", "Incomplete: only 6 of 13 ranks")
        .containsPattern(" +3 +ze1.1 ")
        .containsPattern("\nstep +6 ");
  }

  @Test
  void twoRunsAreNoSumAndATracesRowsShareTheirTime() throws IOException {
    zesd = simulate(node("aurora", "[device *]", "load = 0.5")).start().awaitWarmUp();
    shell(
            "zesd run --trace trace sleep 1; zesd run --device ze0 --output a true; zesd run --device ze1 --output b true")
        .finish()
        .succeeded();
    assertThat(shell("zesd sum a b").finish().oneLineError(1)).contains("different runs");
    Map<String, Double> watts =
        Files.readAllLines(folder.resolve("trace")).stream()
            .skip(1)
            .map(line -> line.split(",", -1))
            .collect(Collectors.toMap(row -> row[0], row -> Double.valueOf(row[3]), Double::sum));
    assertThat(watts.values())
        .hasSizeGreaterThan(1)
        .allSatisfy(sum -> assertThat(sum).isCloseTo(2340, withinPercentage(2)));
  }

  @Test
  void theExampleComparesTwoConfigurations() throws IOException {
    zesd = simulate(node("aurora", FULL)).start().awaitWarmUp();
    String table =
        shell(
                "python3 \"$1\" --repeats 2 --idle-seconds 0.5 --grams-per-kwh 3600 'short=sleep 0.5' 'long=sleep 1'")
            .args(CHECKOUT + "/docs/examples/compare.py")
            .output();
    double[] row =
        Stream.of(table.lines().toList().get(2).split(" +"))
            .skip(1)
            .mapToDouble(Double::parseDouble)
            .toArray();
    assertThat(row[1] / row[0]).as(table).isCloseTo(3000, withinPercentage(2));
    assertThat(row[3]).isCloseTo(0, within(60.0));
    assertThat(row[4]).isCloseTo(row[1] / 1000, within(0.01));
    assertThat(folder.resolve("power.svg"))
        .content()
        .contains(">long<")
        .containsPattern("(?s)<polyline.*<polyline");
  }

  @Test
  void ranksThatSeeAllCardsAndNameTheirOwnHaveAllTheirPhases() throws IOException {
    zesd = simulate(node("aurora", FULL)).start().awaitWarmUp();
    Files.writeString(
        folder.resolve("rank.py"),
        "import os, time, zesd\nwith zesd.region('ze' + os.environ['PMI_RANK'], name='step'): time.sleep(1.5)\n");
    JsonNode phase =
        parse(
                shell(
                        "for rank in 0 1 2; do PMI_RANK=$rank zesd run --output r.%r python3 rank.py & done; wait; zesd sum --json r.?")
                    .output())
            .at("/phases/0");
    assertThat(phase.get("complete").asBoolean()).isTrue();
    assertThat(phase.get("energy_joules").asDouble() / phase.get("seconds").asDouble())
        .isCloseTo(500, withinPercentage(2));
  }
}
