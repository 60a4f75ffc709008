package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code zesd run} against the simulator's exact watts. */
@Tag(Scenario.ACCURACY)
class RunEnergyIT extends Scenario {
  private static final String STEADY = "[device *]\nload = 0.5";
  private static final String B580 = "0000:08:00.0";
  private static final double A770_WATTS = 117.5;
  private static final double B580_WATTS = 112.5;

  private Zesd zesd;
  private Process run;

  private Zesd serve(NodeFile node) {
    zesd = simulate(node, "--interval", "1s");
    return zesd;
  }

  private void startSleep(List<String> wrapper) {
    Path started = folder.resolve("started");
    run =
        Run.of(Product.SHIPPED.program("zesd"), "run", "--output", folder + "/report", "--")
            .env("ZESD_SOCKET", zesd.socket())
            .args("sh", "-c", ": >\"$0\"; exec sleep 10", started.toString())
            .under(wrapper)
            .start(folder.resolve("run.log"));
    closeLater(run::destroy);
    eventually(() -> assertThat(started).exists());
  }

  private void assertWithinOnePercent(String label) throws Exception {
    assertThat(run.waitFor(60, TimeUnit.SECONDS)).isTrue();
    assertThat(folder.resolve("run.log")).isEmptyFile();
    assertThat(run.exitValue()).isZero();
    JsonNode report = parse(Files.readString(folder.resolve("report")));
    double seconds = report.get("seconds").asDouble();
    double joules = report.get("energy_joules").asDouble();
    double truth = (A770_WATTS + B580_WATTS) * seconds;
    System.out.printf("%s: %.3f s, error %+.4f%%%n", label, seconds, 100 * (joules / truth - 1));

    assertThat(report.get("complete").asBoolean()).as("%s", report).isTrue();
    assertThat(seconds).isBetween(10.0, 10.5);
    assertThat(joules).as("%s", report).isCloseTo(truth, withinPercentage(1));
    assertThat(device(report, B580).get("mean_power_watts").asDouble())
        .isCloseTo(B580_WATTS, withinPercentage(1));
    assertThat(device(report, "0000:00:02.0").get("reason").asText()).isEqualTo("unsupported");
    assertThat(report.get("simulated").asBoolean()).isTrue();
  }

  private static JsonNode device(JsonNode report, String bdf) {
    JsonNode devices = report.get("devices");
    return devices.get(column(devices, "bdf").indexOf(bdf));
  }

  @Test
  void aSteadyLoad() throws Exception {
    serve(node("arc", STEADY)).start();
    startSleep(List.of());
    assertWithinOnePercent("steady");
  }

  @Test
  void acrossAWrap() throws Exception {
    double joulesToWrap = 7 * B580_WATTS;
    String offset = "energy_offset_joules = " + (int) (262_144 - joulesToWrap);
    serve(node("arc", STEADY, "[device " + B580 + "]", offset)).start();
    startSleep(List.of());
    assertThat(zesd.number(B580, "energy_joules")).isLessThan(joulesToWrap - B580_WATTS);
    assertWithinOnePercent("wrap");
    assertThat(zesd.number(B580, "energy_joules")).isGreaterThan(joulesToWrap);
  }

  @Test
  void acrossAProbeCrash() throws Exception {
    NodeFile node = node("arc", STEADY);
    serve(node).start();
    startSleep(List.of());
    zesd.awaitUse(B580, B580_WATTS);
    node.set(STEADY, "[faults]", "zesPowerGetEnergyCounter " + B580 + " = crash_once");
    assertWithinOnePercent("probe crash");
    assertThat(zesd.status().get("probe_restarts").asInt()).isEqualTo(1);
  }

  @Test
  void acrossAKillAndRestartOfTheDaemon() throws Exception {
    serve(node("arc", STEADY)).start();
    startSleep(List.of());
    zesd.awaitUse(B580, B580_WATTS);
    zesd.process().destroyForcibly().waitFor();
    zesd.start();
    assertWithinOnePercent("daemon restart");
  }

  @Test
  void acrossAStepOfTheWallClock() throws Exception {
    Path offset = Files.writeString(folder.resolve("offset"), "+0\n");
    List<String> clock = new ArrayList<>(stack("faketime"));
    clock.addAll(
        List.of(
            "env",
            "LD_PRELOAD=libfaketimeMT.so.1",
            "FAKETIME_TIMESTAMP_FILE=" + offset,
            "FAKETIME_NO_CACHE=1",
            "FAKETIME_DISABLE_SHM=1",
            "FAKETIME_DONT_FAKE_MONOTONIC=1",
            "FAKETIME_FORCE_MONOTONIC_FIX=0"));
    serve(node("arc", STEADY)).under(clock).start();
    startSleep(clock);
    zesd.awaitUse(B580, B580_WATTS);

    Path draft = Files.writeString(folder.resolve("offset.new"), "-3600\n");
    Files.move(draft, offset, StandardCopyOption.ATOMIC_MOVE);

    for (int sample = 0; sample < 3; sample++) {
      zesd.awaitNextSample();
      assertThat(zesd.number(B580, "power_watts")).isCloseTo(B580_WATTS, withinPercentage(1));
    }
    Instant shown = Instant.parse(zesd.json("/v1/telemetry").get("sampled_at").asText());
    assertThat(Duration.between(shown, Instant.now()).toSeconds()).isCloseTo(3600, within(30L));
    assertWithinOnePercent("clock step");
  }
}
