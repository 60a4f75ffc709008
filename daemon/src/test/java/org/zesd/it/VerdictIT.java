package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Health, {@code zesd health} and the alerts give one verdict. */
@Order(Scenario.EARLY)
class VerdictIT extends Scenario {
  private static final String FIRST = "[device 0000:18:00.0]";
  private static final String PORT = "[port 0000:18:00.0@0:1]";

  private static int health(Zesd zesd, String... flags) {
    return zesd.client("health").args(flags).finish().exitCode();
  }

  private static List<String> shippedAlerts(String severities) throws IOException {
    return new YAMLMapper()
        .readTree(Prometheus.SHIPPED.resolve("alerts.yml").toFile()).findParents("alert").stream()
            .filter(rule -> rule.at("/labels/severity").asText().matches(severities))
            .map(rule -> rule.get("alert").asText())
            .toList();
  }

  /** Those that are pending count, so that no rule's waiting time has to pass. */
  private static List<String> everRaised(Prometheus prometheus, String severities)
      throws Exception {
    return prometheus.labelValues("ALERTS{severity=~'" + severities + "'}", "alertname");
  }

  @Test
  void withEveryAlertThatIsNotCriticalHealthStillPasses() throws Exception {
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Files.writeString(jobs.resolve("42"), "ze0\n");
    Files.writeString(jobs.resolve("43"), "ze99\n");
    String faults =
        """
        [device *]
        ecc = enabled
        [device 0000:18:00.0]
        load = 0
        temperature_celsius = 99
        throttle = 1
        memory_used_bytes = 136000000000
        memory_health = degraded
        ecc = disabled
        firmware_version = old
        [port 0000:18:00.0@0:1]
        width = 2
        """;
    NodeFile node = node("aurora", faults);
    Zesd gone = simulate(node).start();
    gone.close();
    Zesd zesd = simulate(node, "--jobs-dir", jobs.toString()).start();
    Prometheus prometheus = closeLater(new Prometheus(folder, zesd));
    prometheus.watch(zesd, gone);
    zesd.setPcie(AURORA.get(0), "current_link_width", "8");
    eventually(() -> assertThat(everRaised(prometheus, "warning")).contains("ZesdPcieDegraded"));

    node.set(
        faults,
        FIRST,
        "ras_correctable = 500",
        "[faults]",
        "zesMemoryGetState 0000:42:00.0 = hang");
    eventually(() -> assertThat(everRaised(prometheus, "warning")).contains("ZesdReadingsStale"));
    node.set(faults, FIRST, "ras_correctable = 500");
    for (int restart = 1; restart <= 4; restart++) {
      int restarts = zesd.status().get("probe_restarts").asInt() + 1;
      zesd.probe().destroyForcibly();
      eventually(() -> assertThat(zesd.status().get("probe_restarts").asInt()).isEqualTo(restarts));
    }

    eventually(
        () ->
            assertThat(everRaised(prometheus, "warning|info"))
                .containsExactlyInAnyOrderElementsOf(shippedAlerts("warning|info")));
    assertThat(everRaised(prometheus, "critical")).isEmpty();
    assertThat(health(zesd)).isZero();
    assertThat(health(zesd, "--fail-on", "warning")).isEqualTo(1);
  }

  @Test
  void withAnyCriticalAlertHealthFails() throws Exception {
    NodeFile node = node("aurora");
    Zesd zesd = simulate(node).start();
    Prometheus prometheus = closeLater(new Prometheus(folder, zesd));
    Map<String, String> faults = new LinkedHashMap<>();
    faults.put("ZesdDeviceCritical", FIRST + "\ntemperature_celsius = 110");
    faults.put("ZesdLinkDown", PORT + "\nstatus = disabled");
    faults.put("ZesdDeviceLost", FIRST + "\npresent = no");
    faults.put("ZesdUncorrectableErrors", FIRST + "\nras_uncorrectable = 1");

    for (Map.Entry<String, String> fault : faults.entrySet()) {
      node.set();
      eventually(() -> assertThat(prometheus.query("zesd_healthy")).containsExactly(1.0));
      assertThat(everRaised(prometheus, "critical")).doesNotContain(fault.getKey());
      assertThat(health(zesd)).isZero();
      node.set(fault.getValue());
      eventually(() -> assertThat(everRaised(prometheus, "critical")).contains(fault.getKey()));
      assertThat(health(zesd)).as(fault.getKey()).isEqualTo(1);
    }
    Zesd lacking =
        simulate(node, "--expect-devices", "7")
            .env("ZESD_RUN_DIR", folder.resolve("other"))
            .start();
    prometheus.watch(lacking);

    eventually(
        () ->
            assertThat(everRaised(prometheus, "critical"))
                .containsExactlyInAnyOrderElementsOf(shippedAlerts("critical")));
    assertThat(health(lacking, "--url", lacking.url())).isEqualTo(1);
  }

  @Test
  void aNewUncorrectableErrorOutlastsARestartAndAnOldOneIsNoFault() {
    NodeFile node = node("aurora", FIRST, "ras_uncorrectable = 7");
    Zesd zesd = simulate(node).start();
    zesd.awaitReading("ze0", "ras_uncorrectable_errors", "7");
    zesd.awaitHealth("ze0", "ok");

    node.set(FIRST, "ras_uncorrectable = 8");
    zesd.awaitHealth("ze0", "critical", "uncorrectable_errors");
    zesd.close();

    assertThat(zesd.start().health("ze0")).startsWith("critical", "uncorrectable_errors");
  }

  @Test
  void aLinkThatWasUpStaysListed() {
    NodeFile node = node("aurora");
    Zesd zesd = simulate(node).start();

    node.set(PORT, "width = 2");
    zesd.awaitHealth("ze1", "warning", "link_degraded");
    node.set(PORT, "status = disabled");

    zesd.awaitHealth("ze0", "critical", "link_failed");
    zesd.awaitHealth("ze1", "critical", "link_failed");
    assertThat(column(zesd.json("/v1/fabric").get("links"), "status"))
        .hasSize(30)
        .containsOnlyOnce("failed");
  }

  @Test
  void healthWaitsForADaemonThatIsStarting() throws Exception {
    NodeFile node = node("aurora", "[faults]", "zesInit = hang");
    Zesd zesd = simulate(node);
    Path said = folder.resolve("health");
    Process health = zesd.client("health", "--json").start(said);
    zesd.launch().refusal("/v1/telemetry", 503);
    node.set();

    assertThat(health.waitFor()).as(Files.readString(said)).isZero();
  }

  @Test
  void anErrorWhileTheDaemonWasDownIsNew() {
    NodeFile node = node("aurora");
    Zesd zesd = simulate(node).start();
    zesd.awaitReading("ze0", "ras_uncorrectable_errors", "0");
    zesd.close();

    node.set(FIRST, "ras_uncorrectable = 1");

    zesd.start().awaitHealth("ze0", "critical", "uncorrectable_errors");
  }
}
