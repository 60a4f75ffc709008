package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.zesd.internal.os.User;

/** What went wrong for the users of other GPU monitors, each through the real loader. */
class FieldCasesIT extends Scenario {
  private static final String B580 = "[device 0000:08:00.0]";
  private static final String MAX = "[device 0000:18:00.0]";

  private NodeFile node;
  private Zesd zesd;

  private void start(String base, String... lines) {
    node = node(base, lines);
    zesd = simulate(node, "--metrics", "full", "--interval", "100ms").start();
  }

  /** Watches the B580 until the condition holds, asserting all the while that nothing spikes. */
  private void watchUntil(Predicate<JsonNode> done) {
    List<Double> totals = new ArrayList<>();
    List<Double> watts = new ArrayList<>();
    eventually(
        () -> {
          JsonNode card = zesd.telemetry("ze1");
          if (card.get("energy_joules").isNumber()) {
            totals.add(card.get("energy_joules").asDouble());
          }
          watts.add(card.get("power_watts").asDouble());
          assertThat(done.test(card)).as(card.toString()).isTrue();
        });
    assertThat(totals).isSorted().allMatch(joules -> joules < 20_000);
    assertThat(watts).allMatch(value -> value < 200);
  }

  @Test
  void aWrapWithNoClientAttachedLosesNothing() {
    start("arc", B580, "load = 1", "energy_offset_joules = 261900");
    JsonNode before = zesd.json("/v1/energy?at=now&device=ze1");

    watchUntil(
        card ->
            card.at("/power_domains/0/raw_energy_joules").asDouble(1e9) < 100_000
                && card.get("energy_joules").asDouble() > 600);

    JsonNode after = zesd.json("/v1/energy?at=now&device=ze1");
    double seconds =
        after.get("monotonic_seconds").asDouble() - before.get("monotonic_seconds").asDouble();
    assertThat(after.at("/devices/0/unmeasured_seconds").asDouble()).isZero();
    assertThat(
            after.at("/devices/0/energy_joules").asDouble()
                - before.at("/devices/0/energy_joules").asDouble())
        .isCloseTo(190 * seconds, withinPercentage(2));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "energy_resets = 1",
        "energy_shift_joules = 1500",
        "energy_shift_joules = 50\nenergy_clock_shift_seconds = 9000"
      })
  void aResetOrASwitchOfSourceIsUnmeasuredTimeAndNoSpike(String change) {
    start("arc", B580, "energy_offset_joules = 50000");
    zesd.awaitWarmUp();

    node.set(B580, "energy_offset_joules = 50000", change);

    watchUntil(
        card ->
            card.get("energy_unmeasured_seconds").asDouble() > 0
                && card.get("power_watts").isNumber());
    assertThat(zesd.number("ze1", "energy_unmeasured_seconds")).isLessThan(2);
  }

  @Test
  void aCardCounterStuckAtZeroGivesWayToThePackageAndALimitOfZeroIsNone() {
    start("arc", B580, "card_counter = zero", "limit_watts = 0");

    zesd.awaitReading("ze1", "energy_source", "package");
    eventually(() -> assertThat(zesd.number("ze1", "power_watts")).isPositive());
    assertThat(Zesd.reading(zesd.part("ze1", "power_domains", "domain", "card"), "energy_joules"))
        .isEqualTo("implausible");
    zesd.awaitReading("ze1", "power_limit_watts", "unsupported");
    zesd.awaitReading("ze0", "power_limit_watts", "190");
  }

  @Test
  void aCardHasOneTotalHoweverManyDomainsAndReadersThereAre() {
    start("aurora", "[device *]", "load = 1", "[device 0000:42:00.0]", "card_domain = no");

    zesd.awaitNumber("ze0", "power_watts", 500);
    zesd.awaitNumber("ze0.1", "power_watts", 210);
    zesd.awaitNumber("ze1", "power_watts", 420);
    zesd.awaitReading("ze1", "energy_source", "tiles");
    eventually(
        () ->
            assertThat(
                    zesd.scrape().values("ze_power_watts").stream()
                        .mapToDouble(watts -> watts)
                        .sum())
                .isCloseTo(2920, withinPercentage(1)));
    assertThat(
            Stream.generate(() -> zesd.telemetry("ze0").get("power_watts"))
                .limit(50)
                .filter(JsonNode::isNumber))
        .isNotEmpty()
        .allSatisfy(watts -> assertThat(watts.asDouble()).isCloseTo(500, withinPercentage(2)));
  }

  @Test
  void anIntegratedGpuHasReasonsAndNoZeros() {
    start("arc", "[faults]", "zesDeviceProcessesGetState 0000:08:00.0 = UNSUPPORTED_FEATURE");

    zesd.awaitReading("ze2", "memory_free_bytes", "unsupported");
    assertThat(Zesd.reading(zesd.energy("ze2"), "energy_joules")).isEqualTo("unsupported");
    assertThat(zesd.scrape().values("ze_energy_joules_total", "device=ze2")).isEmpty();
    assertThat(zesd.refusal("/v1/devices/ze2/telemetry/power_watts", 404)).contains("unsupported");
    assertThat(Zesd.reading(parse(zesd.curl("/v1/devices/ze1/processes").output()), "processes"))
        .isEqualTo("unsupported");
  }

  @Test
  void utilisationIsTheBusiestEngineOrAReason() {
    start(
        "aurora",
        "[device *]",
        "load = 1",
        MAX,
        "engines = singles",
        "[device 0000:42:00.0]",
        "engines = none",
        "[faults]",
        "zesDeviceEnumEngineGroups 0000:6c:00.0 = INSUFFICIENT_PERMISSIONS");

    zesd.awaitNumber("ze0", "utilization_ratio", 1);
    zesd.awaitNumber("ze3", "utilization_ratio", 1);
    zesd.awaitReading("ze1", "utilization_ratio", User.UID == 0 ? "unsupported" : "forbidden");
    zesd.awaitReading("ze2", "utilization_ratio", "forbidden");
    assertThat(column(zesd.telemetry("ze3.0").get("engines"), "engine"))
        .contains("compute", "copy")
        .doesNotHaveDuplicates();
    assertThat(zesd.telemetry("ze1").fieldNames())
        .toIterable()
        .containsExactlyElementsOf(() -> zesd.telemetry("ze3").fieldNames());
  }

  @Test
  void memoryThatLooksUnusedWithoutThePrivilegeIsWithheld() {
    assumeTrue(User.UID == 0, "needs root, to run with and without the privilege");
    start("aurora", MAX, "memory_used_bytes = 0");
    zesd.awaitReading("ze0", "memory_used_bytes", "0");
    zesd.close();

    zesd =
        simulate(node).under(List.of("setpriv", "--bounding-set=-all", "--inh-caps=-all")).start();

    zesd.awaitReading("ze0", "memory_used_bytes", "forbidden");
  }

  @Test
  void thePcieLinkIsTheTrueOneWhateverSysmanSays() {
    start(
        "aurora",
        "[device 0000:42:00.0]",
        "pcie_gen = -1",
        "pcie_width = -1",
        "pcie_bandwidth = 64");

    for (String id : List.of("ze0", "ze1")) {
      zesd.awaitReading(id, "pcie_bandwidth_bytes_per_second", "63015384615");
      eventually(() -> assertThat(zesd.telemetry(id).at("/health/state").asText()).isEqualTo("ok"));
    }
  }

  @Test
  void callsThatSucceedAndCarryNothingGiveNoValue() {
    start(
        "aurora",
        MAX,
        "memory_bandwidth = zero",
        "temperature_celsius = 0",
        "frequency_mhz = -1",
        "[device 0000:42:00.0]",
        "temperature_sensors = no");

    zesd.awaitReading("ze0", "memory_traffic_bytes_per_second", "unsupported");
    zesd.awaitReading("ze0", "memory_bandwidth_bytes_per_second", "unsupported");
    zesd.awaitReading("ze0", "temperature_celsius", "implausible");
    zesd.awaitReading("ze0", "frequency_hertz", "unsupported");
    zesd.awaitReading("ze1", "temperature_celsius", "unsupported");
    assertThat(zesd.text("/v1/telemetry") + zesd.text("/metrics"))
        .doesNotContain("NaN", "Inf", ":-1", " -1");
  }

  @Test
  void aTrafficCounterThatFallsDropsThatIntervalOnly() {
    start("aurora", MAX, "memory_traffic_shift_bytes = 900000000000000");
    eventually(() -> assertThat(zesd.number("ze0", "memory_read_bytes")).isGreaterThan(9e14));
    double before = zesd.number("ze0", "memory_read_bytes");

    node.set();
    // The first rise may be from before the fall, and the interval of the fall adds nothing.
    eventually(() -> assertThat(zesd.number("ze0", "memory_read_bytes")).isGreaterThan(before));
    double risen = zesd.number("ze0", "memory_read_bytes");

    eventually(
        () ->
            assertThat(zesd.number("ze0", "memory_read_bytes"))
                .isStrictlyBetween(risen, before + 3e14));
    eventually(
        () ->
            assertThat(zesd.number("ze0", "memory_traffic_bytes_per_second"))
                .isLessThan(zesd.number("ze0", "memory_bandwidth_bytes_per_second")));
  }

  @Test
  void eccIsSysmansWordAndAProcessFigureIsLabelledAndNeverSummed() {
    long self = ProcessHandle.current().pid();
    start(
        "aurora",
        MAX,
        "ecc = enabled",
        "memory_used_bytes = 3000",
        "processes = " + self + ":7000",
        "[device 0000:42:00.0]",
        "ecc = unavailable");

    zesd.awaitReading("ze0", "ecc_enabled", "true");
    zesd.awaitReading("ze1", "ecc_enabled", "unsupported");
    zesd.awaitReading("ze0", "memory_used_bytes", "3000");
    eventually(
        () ->
            assertThat(
                    parse(zesd.curl("/v1/devices/ze0/processes").output())
                        .at("/processes/0")
                        .toString())
                .startsWith(
                    "{\"pid\":%d,\"uid\":%d,\"command\":\"java\",".formatted(self, User.UID))
                .contains("\"job\":null,", "\"driver_reported_memory_bytes\":7000,"));
    assertThat(zesd.refusal("/v1/devices/ze0/processes", 403)).contains("Unix socket");
  }

  @Test
  void healthIsThePresentStateAndErrorsAreCounters() {
    start(
        "aurora",
        MAX,
        "temperature_celsius = 97",
        "throttle = 9",
        "ras_uncorrectable = 2",
        "[device 0000:42:00.0]",
        "memory_health = replace",
        "reset_required = yes",
        "[device 0000:6c:00.0]",
        "survivability = yes");

    zesd.awaitHealth("ze0", "warning", "hot", "thermal_throttling");
    zesd.awaitHealth("ze1", "critical", "reset_required", "memory_replace");
    zesd.awaitHealth("ze2", "critical", "survivability_mode");
    eventually(
        () ->
            assertThat(zesd.part("ze0.0", "frequencies", "domain", "gpu").get("throttle_reasons"))
                .isEqualTo(JSON.valueToTree(List.of("average_power", "thermal"))));
    zesd.awaitReading("ze0", "ras_uncorrectable_errors", "2");

    node.set("[port 0000:18:00.0@0:1]", "status = failed", "link_failures = 3");

    zesd.awaitHealth("ze1", "critical", "link_failed");
    eventually(
        () ->
            assertThat(
                    zesd.scrape()
                        .values("ze_fabric_link_failures_total", "device=ze0", "tile=0", "port=1"))
                .containsExactly(3.0));
    zesd.awaitReading("ze0", "ras_uncorrectable_errors", "2");
  }

  @Test
  void jobsThatShareACardAreFlaggedAndTheirIdsStayOffTheReadings() throws IOException {
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    zesd = simulate(node("aurora"), "--jobs-dir", jobs.toString()).start();

    Files.writeString(jobs.resolve("101"), "\ufeffze0\r\nrenderD129 # second\r\n");
    Files.writeString(jobs.resolve("1\"02"), "0000:18:00.0@1\nze9\n");

    eventually(() -> assertThat(zesd.scrape().values("ze_job_info")).hasSize(3));
    assertThat(zesd.scrape().values("ze_job_info", "job_id=1\\\"02", "device=ze0", "tile=1"))
        .containsExactly(1.0);
    assertThat(List.of(zesd.reading("ze0", "shared"), zesd.reading("ze1", "shared")))
        .containsExactly("true", "false");
    assertThat(zesd.problems()).containsExactly("bad_job_file");
    assertThat(zesd.scrape().series())
        .allSatisfy(series -> assertThat(series.labels()).doesNotContainKeys("job", "instance"))
        .filteredOn(series -> !series.name().startsWith("ze_job_"))
        .allSatisfy(
            series -> assertThat(series.labels()).doesNotContainKeys("job_id", "pod", "namespace"));
  }

  @Test
  void aCardCounterThatStopsInMidRunGivesWayToo() {
    start("arc");
    zesd.awaitReading("ze1", "energy_source", "card");
    node.set(B580, "card_counter = zero");
    watchUntil(card -> card.get("energy_source").asText().equals("package"));
  }

  @Test
  void energyThatSysmanLacksIsReadFromHwmon() throws IOException {
    start("aurora", "[faults]", "zesPowerGetEnergyCounter 0000:18:00.0 = UNSUPPORTED_FEATURE");
    zesd.awaitReading("ze0", "energy_joules", "unsupported");

    Path hwmon = zesd.runFolder().resolve("simulator/root/sys/bus/pci/devices/0000:18:00.0/hwmon");
    Path draft = folder.resolve("hwmon");
    for (String name : List.of("i915", "i915_gt1")) {
      Files.writeString(Files.createDirectories(draft.resolve(name)).resolve("name"), name + "\n");
      Files.writeString(draft.resolve(name + "/energy1_input"), "1000000\n");
    }
    Files.move(draft, hwmon);
    zesd.awaitReading("ze0", "energy_joules", "0");
    Rig.write(hwmon.resolve("i915/energy1_input"), 21_000_000);
    Rig.write(hwmon.resolve("i915_gt1/energy1_input"), 9_000_000);

    zesd.awaitReading("ze0", "energy_joules", "20");
    zesd.awaitReading("ze0.1", "energy_joules", "8");
    zesd.awaitReading("ze0.0", "energy_joules", "unsupported");
  }

  @Test
  void aCardThatTheDriverCallsUnboundIsLost() {
    start("aurora", MAX, "unbound = yes");

    zesd.awaitHealth("ze0", "critical", "lost");
  }

  @Test
  void aTileWhoseClockStopsWhileItSleepsIsIdle() {
    start("aurora", MAX, "load = 0", "engine_clock = awake");

    zesd.awaitReading("ze0", "utilization_ratio", "0");
    assertThat(column(zesd.telemetry("ze0.1").get("engines"), "utilization_ratio"))
        .containsOnly("0");
  }

  @Test
  void aCardWhoseReadingsFailIsNotCalledHealthy() {
    start("aurora", "[faults]", "zesTemperatureGetState 0000:18:00.0 = UNKNOWN");
    zesd.awaitHealth("ze0", "warning", "readings_failed");
  }
}
