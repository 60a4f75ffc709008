package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prometheus and promtool, as the judges of /metrics. */
@Order(Scenario.EARLY)
class PrometheusIT extends Scenario {
  /** One test, so that the dashboard is checked while the window of the rate fills. */
  @Test
  void theDashboardHasDataAndTheRateOfEnergyIsTheSimulatedPower() throws Exception {
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Files.writeString(jobs.resolve("42"), "ze0\n");
    // The job, the failed link and the firmware fill the tables.
    NodeFile node =
        node(
            "aurora",
            "[device *]",
            "load = 0.5",
            "[port 0000:18:00.0@0:1]",
            "status = failed",
            "[device 0000:18:00.0]",
            "firmware_version = old");
    Zesd basic = simulate(node, "--interval", "100ms", "--jobs-dir", jobs.toString()).start();
    Prometheus prometheus = closeLater(new Prometheus(folder, basic));
    Zesd full =
        simulate(node, "--metrics", "full", "--interval", "1s", "--jobs-dir", jobs.toString())
            .env("ZESD_RUN_DIR", folder.resolve("run-full"))
            .start();
    Dashboard dashboard = new Dashboard(prometheus);

    eventually(() -> dashboard.choose(basic));
    eventually(dashboard::assertBasicPanelsHaveData);
    assertThat(prometheus.query("zesd_build_info{simulated='true'}")).containsExactly(1.0);

    prometheus.watch(basic, full);
    eventually(() -> dashboard.choose(full));
    eventually(dashboard::assertAllButPodPanelsHaveData);

    // rate() is right only once the series covers its whole window.
    String energy = "ze_energy_joules_total{instance='" + Prometheus.instance(basic) + "'}";
    eventually(() -> assertThat(prometheus.query(energy + " offset 20s")).hasSize(6));
    // 280 W idle and 500 W at most, so half load is 390 W.
    assertThat(prometheus.query("rate(" + energy + "[20s])"))
        .hasSize(6)
        .allSatisfy(watts -> assertThat(watts).isCloseTo(390, withinPercentage(2)));
  }

  @ParameterizedTest
  @CsvSource({"aurora, basic", "aurora, full", "arc, full", "laptop, full"})
  void promtoolFindsNothingToSay(String node, String level) {
    Zesd zesd = simulate(node(node), "--metrics", level).start();
    zesd.awaitWarmUp();
    String metrics = zesd.text("/metrics");

    Run.Result check = Prometheus.promtool("check", "metrics").input(metrics).finish();

    assertThat(metrics).contains("ze_device_up{");
    assertThat(check.succeeded().out() + check.err()).isEmpty();
  }
}
