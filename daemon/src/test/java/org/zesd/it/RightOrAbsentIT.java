package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A joule figure under each fault of a card, on the simulator's exact watts. */
@Tag(Scenario.ACCURACY)
class RightOrAbsentIT extends Scenario {
  private static final String STEADY = "[device *]\nload = 0.5";
  private static final String B580 = "[device 0000:08:00.0]";
  private static final double B580_WATTS = 112.5;

  private NodeFile node;
  private Zesd zesd;

  private void start(String... lines) {
    node = node("arc", STEADY + "\n" + String.join("\n", lines));
    zesd = simulate(node).start();
  }

  private Measurement onTheB580() {
    return closeLater(new Measurement(zesd, folder, "--device", "ze1"));
  }

  private static void assertLowerBound(JsonNode report, double watts) {
    assertThat(report.get("complete").asBoolean()).as("%s", report).isFalse();
    assertThat(report.get("energy_joules").asDouble())
        .as("%s", report)
        .isPositive()
        .isLessThanOrEqualTo(watts * report.get("seconds").asDouble());
  }

  @ParameterizedTest
  @ValueSource(strings = {"UNKNOWN", "crash"})
  void aCounterThatReturnsWithinAJobBillsItNothingFromBefore(String fault) {
    start();
    node.set(STEADY, "[faults]", "zesPowerGetEnergyCounter 0000:08:00.0 = " + fault);
    eventually(
        () -> assertThat(zesd.energy("ze1").get("unmeasured_seconds").asDouble()).isGreaterThan(4));
    Measurement job = onTheB580();
    job.awaitMark();

    node.set(STEADY);
    zesd.signal("HUP");
    zesd.awaitNumber("ze1", "power_watts", B580_WATTS);
    zesd.awaitUse("ze1", B580_WATTS / 2);

    assertLowerBound(job.end(), B580_WATTS);
  }

  @Test
  void slowFabricCallsCostNoEnergy() {
    zesd = simulate(node("aurora", STEADY, "[faults]", "zesFabricPortGetState = slow")).start();
    // The first sample waits 5 s for the ports, and a mark before the second would be in that gap.
    zesd.awaitWarmUp();
    Measurement job = closeLater(new Measurement(zesd, folder));
    zesd.awaitUse("ze0", 390);

    JsonNode report = job.end();
    assertThat(report.get("complete").asBoolean()).as("%s", report).isTrue();
    assertThat(report.get("energy_joules").asDouble() / report.get("seconds").asDouble())
        .isCloseTo(6 * 390, withinPercentage(3));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        B580 + "\ncard_domain = no",
        "[faults]\nzesPowerGetEnergyCounter 0000:08:00.0 = UNSUPPORTED_FEATURE"
      })
  void onlyAnIntegratedGpuMayLackACounter(String fault) {
    start(fault);

    JsonNode report = closeLater(new Measurement(zesd, folder)).end();

    assertThat(column(report.get("devices"), "reason"))
        .containsExactly("null", "no_counter", "unsupported");
    assertThat(column(report.get("devices"), "complete")).containsExactly("true", "false", "true");
    assertThat(report.get("complete").asBoolean()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"energy_joules = 5000", "max_watts = 550"})
  void aCounterThatIsFrozenOrGivesTooMuchIsNotBilled(String fault) {
    start(B580, "load = 1", fault);
    Measurement job = onTheB580();
    eventually(() -> assertThat(zesd.number("ze1", "energy_unmeasured_seconds")).isPositive());
    zesd.awaitReading("ze1", "power_watts", "implausible");

    JsonNode report = job.end();
    // One sample that is stamped late can pass for plausible.
    assertThat(report.get("energy_joules").asDouble())
        .as("%s", report)
        .isLessThan(fault.contains("550") ? 550 * 0.4 : 0.001);
    assertThat(report.at("/devices/0/reason").asText()).isEqualTo("implausible");
  }

  @Test
  void anIdleCardThatIsSampledRarelyHasItsIdlePower() {
    zesd =
        simulate(node("arc", "[device *]", "load = 0", "idle_watts = 35"), "--idle-interval", "5s")
            .start();
    eventually(
        () ->
            assertThat(zesd.json("/v1/energy?device=ze1").get("resolution_seconds").asInt())
                .isEqualTo(5));

    JsonNode report =
        parse(zesd.client("run", "--json", "--device=ze1", "sleep", "3").finish().err());

    assertThat(report.get("complete").asBoolean()).as("%s", report).isTrue();
    assertThat(report.at("/devices/0/mean_power_watts").asDouble())
        .isCloseTo(35, withinPercentage(1));
    assertThat(report.get("resolution_seconds").asInt()).isEqualTo(5);
  }

  @Test
  void aReportNamesItsSourceAndAChangeOfSourceMakesItIncomplete() {
    start();
    assertThat(onTheB580().end().at("/devices/0/energy_source").asText()).isEqualTo("card");
    Measurement job = onTheB580();
    job.awaitMark();
    zesd.awaitUse("ze1", B580_WATTS / 2);

    node.set(STEADY, B580, "card_counter = zero");
    zesd.awaitReading("ze1", "energy_source", "package");

    JsonNode changed = job.end();
    assertLowerBound(changed, B580_WATTS);
    assertThat(changed.at("/devices/0/reason").asText()).isEqualTo("source_changed");
    assertThat(onTheB580().end().at("/devices/0/energy_source").asText()).isEqualTo("package");
  }

  @Test
  void aJumpInMemoryTrafficIsNotCounted() {
    start();
    double before = zesd.number("ze1", "memory_read_bytes");

    node.set(STEADY, B580, "memory_traffic_shift_bytes = 1000000000000000");
    zesd.letSamplesPass(16);

    assertThat(zesd.number("ze1", "memory_read_bytes") - before).isBetween(1.0, 1e13);
  }

  @Test
  void aJobThatWakesACardWhichHasAlwaysSleptGetsItsFigure() throws IOException {
    Path state = folder.resolve("state");
    zesd = zesd().under(stack("loader-1.20"));
    Run.of(
            BUILT + "/lib/simulator/zesd-sim",
            "prepare",
            node("arc", STEADY).path().toString(),
            state.toString())
        .output()
        .lines()
        .forEach(line -> zesd.env(line.split("=", 2)[0], line.split("=", 2)[1]));
    Path status = state.resolve("root/sys/bus/pci/devices/0000:08:00.0/power/runtime_status");
    Files.writeString(status, "suspended\n");
    zesd.start().awaitReading("ze1", "energy_joules", "asleep");
    Measurement job = onTheB580();
    job.awaitMark();

    Files.writeString(status, "active\n");
    zesd.awaitNumber("ze1", "power_watts", B580_WATTS);
    zesd.awaitUse("ze1", B580_WATTS / 2);

    assertLowerBound(job.end(), B580_WATTS);
  }

  @Test
  void aDaemonThatRestartsJustAfterTheEndStillGivesTheFigure() {
    zesd = simulate(node("arc", STEADY), "--interval", "1s").start();
    Measurement job = onTheB580();
    job.awaitMark();
    zesd.awaitUse("ze1", B580_WATTS);

    job.endCommand();
    zesd.kill();
    Instant killed = Instant.now();
    eventually(
        () ->
            assertThat(Instant.now())
                .as("a gap of over three periods")
                .isAfter(killed.plusSeconds(4)));
    zesd.start();

    JsonNode report = job.end();
    assertThat(report.get("complete").asBoolean()).as("%s", report).isTrue();
    assertThat(report.at("/devices/0/mean_power_watts").asDouble())
        .isCloseTo(B580_WATTS, withinPercentage(2));
  }

  /**
   * The start is older than the daemon's history, as after ten minutes, so only the mark has it.
   */
  @Test
  void aLongCommandNeedsNoTemporaryFileAndNoDate() throws IOException {
    start();
    Path bin = Files.createDirectory(folder.resolve("bin"));
    chmod(Files.writeString(bin.resolve("date"), "#!/bin/sh\nexit 1\n"), "rwxr-xr-x");
    Path done = folder.resolve("done");
    Process run =
        zesd.client("run", "--device=ze1", "--output", done.toString(), "cat")
            .env("TMPDIR", folder.resolve("absent"))
            .env("PATH", bin + ":" + System.getenv("PATH"))
            .start(folder.resolve("log"));
    closeLater(run::destroy);
    zesd.awaitUse("ze1", 3 * B580_WATTS);
    zesd.close();
    zesd.start();

    run.getOutputStream().close();
    run.onExit().join();
    JsonNode report = parse(Files.readString(done));
    zesd.refusal("/v1/energy?at=" + report.get("started_at").asText(), 410);
    assertThat(report.get("complete").asBoolean()).as("%s", report).isTrue();
    assertThat(report.at("/devices/0/mean_power_watts").asDouble())
        .isCloseTo(B580_WATTS, withinPercentage(2));
  }
}
