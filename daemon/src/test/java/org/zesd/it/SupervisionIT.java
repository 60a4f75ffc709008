package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Probes that die, hang or freeze, and devices that come and go. */
@Order(Scenario.EARLY)
class SupervisionIT extends Scenario {
  private static final String SECOND = "0000:42:00.0";

  private NodeFile node;
  private Zesd zesd;

  private void start(List<String> flags, String... lines) {
    node = node("aurora", lines);
    zesd = simulate(node, flags.toArray(String[]::new)).start();
  }

  @Test
  @Timeout(value = 20, unit = TimeUnit.MINUTES)
  void killingTheProbeCostsNoRequestAndBlamesNoCall() {
    start(List.of());
    closeLater(new Requests(zesd));
    int kills = EXHAUSTIVE ? 100 : 10;

    for (int kill = 1; kill <= kills; kill++) {
      zesd.awaitNextSample();
      zesd.probe().destroyForcibly();
      int expected = kill;
      eventually(() -> assertThat(zesd.status().get("probe_restarts").asInt()).isEqualTo(expected));
      zesd.probe();
    }

    eventually(() -> assertThat(zesd.scrape().values("ze_power_watts")).hasSize(6));
    assertThat(zesd.problems()).isEmpty();
    assertThat(zesd.process().descendants()).hasSize(1);
    List<String> events = column(zesd.json("/v1/events").get("events"), "detail");
    assertThat(events).filteredOn(event -> event.contains("probe")).hasSizeBetween(1, 7);
    assertThat(zesd.log().lines())
        .filteredOn(line -> events.stream().noneMatch(line::contains))
        .as("each thing is said once")
        .hasSizeLessThanOrEqualTo(4);
  }

  @Test
  void aCallThatHangsForGoodIsSetAsideUntilSighup() {
    start(List.of(), "[faults]", "zesTemperatureGetState " + SECOND + " = hang");

    eventually(() -> assertThat(zesd.problems()).containsExactly("call_set_aside"));
    eventually(() -> assertThat(zesd.number("ze1", "power_watts")).isPositive());
    assertThat(zesd.reading("ze1", "temperature_celsius")).isEqualTo("failed");
    assertThat(zesd.process().descendants()).hasSize(1);

    node.set();
    zesd.signal("HUP");

    eventually(() -> assertThat(zesd.number("ze1", "temperature_celsius")).isPositive());
    assertThat(zesd.problems()).isEmpty();
  }

  @Test
  void aFrozenProbeIsReplaced() {
    start(List.of());
    ProcessHandle frozen = zesd.probe();

    Run.of("kill", "-STOP", Long.toString(frozen.pid())).output();

    eventually(() -> assertThat(zesd.probe()).isNotEqualTo(frozen));
    assertThat(frozen.isAlive()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "zesDeviceGetProperties, crash",
    "zesDevicePciGetProperties, abort",
    "zesDeviceGetProperties, hang"
  })
  void aDeviceThatCannotBeIdentifiedIsLeftOutUntilItCan(String call, String action) {
    start(List.of(), "[faults]", call + " " + SECOND + " = " + action);
    assertThat(column(zesd.devices(), "up"))
        .containsExactly("true", "false", "true", "true", "true", "true");
    assertThat(zesd.problems()).containsExactly("device_unreadable", "device_missing");

    node.set();

    eventually(() -> assertThat(zesd.number("ze1", "power_watts")).isPositive());
    assertThat(zesd.json("/v1/devices/ze1").get("bdf").asText()).isEqualTo(SECOND);
    assertThat(zesd.problems()).isEmpty();
  }

  @Test
  void anEnumerationThatCrashesCostsOneDomainAndLeavesNoFiles() throws IOException {
    Path cwd = Files.createDirectory(folder.resolve("cwd"));
    zesd = simulate(node("aurora", "[faults]", "zesDeviceEnumEngineGroups " + SECOND + " = crash"));
    zesd.under(
            List.of(
                "sh",
                "-c",
                "cd \"$0\" && ulimit -c \"$(ulimit -Hc)\" && exec \"$@\"",
                cwd.toString()))
        .start();

    eventually(() -> assertThat(zesd.problems()).containsExactly("call_set_aside"));
    eventually(() -> assertThat(zesd.scrape().values("ze_utilization_ratio")).hasSize(5));
    eventually(() -> assertThat(zesd.scrape().values("ze_power_watts")).hasSize(6));
    assertThat(cwd).isEmptyDirectory();
  }

  @Test
  void anInitThatHangsGivesWayToTheOtherMode() {
    node = node("aurora", "[faults]", "zesInit = hang");
    zesd = simulate(node).launch();
    assertThat(zesd.text("/healthz")).isEqualTo("ok\n");
    assertThat(zesd.refusal("/readyz", 503)).contains("still looking");

    before(
        Duration.ofSeconds(90),
        () -> assertThat(zesd.status().get("init_mode").asText()).isEqualTo("legacy"));
    assertThat(zesd.status().at("/init_attempts/0/answer").asText())
        .contains("no answer within 20 s");
    assertThat(zesd.problems()).containsExactly("init_timed_out");

    node.set();
    eventually(() -> assertThat(zesd.status().get("init_mode").asText()).isEqualTo("zes"));
  }

  @Test
  void cardsAreLostReturnAndAppearLate() {
    start(List.of("--expect-devices", "6"), "[device 0001:6c:00.0]", "present = no");
    closeLater(new Requests(zesd));
    assertThat(zesd.problems()).containsExactly("device_missing", "device_missing");
    assertThat(zesd.client("health").finish().exitCode()).isEqualTo(1);

    node.set("[device " + SECOND + "]", "present = no");

    eventually(
        () ->
            assertThat(column(zesd.devices(), "up"))
                .containsExactly("true", "false", "true", "true", "true", "true"));
    assertThat(zesd.problems()).containsExactly("device_lost", "device_missing");
    assertThat(zesd.reading("ze1", "power_watts")).isEqualTo("lost");

    node.set();

    eventually(() -> assertThat(zesd.problems()).isEmpty());
    eventually(() -> assertThat(zesd.number("ze1", "power_watts")).isPositive());
    assertThat(zesd.status().get("probe_restarts").asInt()).isZero();
  }

  @Test
  void onIntelsDriverANewRenderNodeIsNoticedUnasked() throws IOException {
    Rig rig = Rig.with(folder, "a770", "a770");
    List<Path> second =
        Stream.of(
                "sys/class/drm/renderD129",
                "sys/bus/pci/devices/0000:23:00.0",
                "dev/dri/renderD129",
                "dev/dri/by-path/pci-0000:23:00.0-render")
            .map(rig.tree()::resolve)
            .toList();
    for (int i = 0; i < second.size(); i++) {
      Files.move(second.get(i), folder.resolve("hidden" + i));
    }
    zesd = zesd().under(rig.wrapper()).start();
    assertThat(zesd.devices()).hasSize(1);

    for (int i = second.size() - 1; i >= 0; i--) {
      Files.move(folder.resolve("hidden" + i), second.get(i));
    }

    eventually(() -> assertThat(zesd.devices()).hasSize(2));
  }

  @Test
  void aCrashBehindASlowCallIsStillFound() {
    start(
        List.of("--interval", "100ms"),
        "[faults]",
        "zesDeviceGetState " + SECOND + " = slow",
        "zesDeviceEnumFirmwares " + SECOND + " = crash");
    eventually(() -> assertThat(zesd.problems()).containsExactly("call_set_aside"));
  }

  @Test
  void aRediscoveryThatFailsLeavesTheWorkingProbeAlone() {
    start(List.of());
    ProcessHandle working = zesd.probe();

    node.set("[faults]", "zesInit = UNINITIALIZED", "zeInit = UNINITIALIZED");
    zesd.signal("HUP");

    eventually(() -> assertThat(zesd.problems()).containsExactly("rediscovery_failed"));
    assertThat(zesd.probe()).isEqualTo(working);
    node.set();
    eventually(() -> assertThat(zesd.problems()).isEmpty());
  }
}
