package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/**
 * Pods on a real kubelet, and the chart before a real API server. Intel's plugins are stand-ins.
 */
@Order(Scenario.EARLY)
class KubeletIT extends Scenario {
  private static final Path RIG = CHECKOUT.resolve("daemon/src/test/kubelet");

  private Path state;
  private Process rig;

  @BeforeEach
  void startTheCluster() {
    asNobody();
    state = folder.resolve("k");
    Path said = folder.resolve("rig.log");
    rig =
        Run.of(RIG.resolve("with-kubelet").toString(), state.toString())
            .args("sh", "-c", "echo ready; cat")
            .under(stack("kubernetes"))
            .start(said);
    closeLater(
        () -> {
          rig.getOutputStream().close();
          rig.waitFor();
        });
    before(
        Duration.ofMinutes(4),
        () -> assertThat(!rig.isAlive() || Files.readString(said).contains("ready\n")).isTrue());
    assertThat(said).content().contains("ready\n");
  }

  private Run inside(String... command) {
    String first = Long.toString(rig.children().findFirst().orElseThrow().pid());
    return Run.of(command)
        .under(List.of("nsenter", "--target", first, "--mount", "--net", "--pid"))
        .under(stack("kubernetes"))
        .env("HOME", state)
        .env("NO_PROXY", "*")
        .env("KUBECONFIG", state.resolve("kubeconfig"));
  }

  private Run kubectl(String arguments) {
    return inside(("kubectl -n team " + arguments).split(" ", -1));
  }

  private static List<String> holders(Zesd zesd) {
    return Pattern.compile(
            "ze_pod_info.*container=\"main\",device=\"(\\w+)\",namespace=\"team\",pod=\"(.*)\"")
        .matcher(zesd.text("/metrics"))
        .results()
        .map(series -> series.group(1) + " " + series.group(2))
        .toList();
  }

  /** One test, since a cluster takes long to start. */
  @Test
  void podsShowOnTheirCardsThroughRestartsAndLeaveWhenTheyEnd() throws Exception {
    String socket = state.resolve("lib/kubelet/pod-resources/kubelet.sock").toString();
    Zesd zesd =
        simulate(node("aurora", "[device *]", "load = 1"), "--kubelet-socket", socket)
            .flags("--ignore-pods", "team/zesd-*")
            .start();
    kubectl("create namespace team").output();
    kubectl("label namespace team resource.kubernetes.io/admin-access=true").output();
    eventually(() -> kubectl("apply -f " + RIG.resolve("pods.yaml")).output());
    kubectl("wait --for=condition=Ready --all pods --timeout=120s").output();
    String[] all = {"ze1 train", "ze2 train", "ze3 share-a", "ze3 share-b", "ze4 claimer"};

    eventually(() -> assertThat(holders(zesd)).containsExactlyInAnyOrder(all));
    assertThat(zesd.problems()).isEmpty();
    eventually(
        () ->
            assertThat(zesd.client("jobs").output())
                .containsPattern("team/share-a .* ze3 .* [0-9.]+ J +shared")
                .containsPattern("team/train .* ze1,ze2 .* [0-9.]+ J\n"));
    String began = zesd.json("/v1/jobs/team/train").get("started_at").asText();
    assertTheDashboardShowsThem(zesd);

    inside("sh", "-c", "kill $(cat \"$0\")", state.resolve("kubelet.pid").toString()).output();
    eventually(
        () ->
            assertThat(state.resolve("kubelet.log"))
                .content()
                .containsPattern("(?s)Started kubelet.*Started kubelet"));
    zesd.letSamplesPass(15);
    assertThat(holders(zesd)).containsExactlyInAnyOrder(all);
    zesd.close();
    zesd.start();
    assertTheApiServerAcceptsTheChart();
    // A pod that ends before the new daemon has listed it has no known end.
    zesd.letSamplesPass(20);
    kubectl("delete pod share-b claimer").output();

    eventually(() -> assertThat(holders(zesd)).containsExactlyInAnyOrder(Arrays.copyOf(all, 3)));
    JsonNode ended = zesd.json("/v1/jobs/team/claimer");
    assertThat(ended.at("/devices/0/mean_power_watts").asDouble())
        .as("%s", ended)
        .isCloseTo(500, withinPercentage(2));
    assertThat(zesd.json("/v1/jobs/team/claimer")).isEqualTo(ended);
    JsonNode report = parse(zesd.client("job", "team/train", "--json").output());
    assertThat(report.get("started_at").asText()).isEqualTo(began);
    assertThat(report.get("energy_joules").asDouble() / report.get("seconds").asDouble())
        .isCloseTo(1000, withinPercentage(2));
    assertThat(new OpenApi().faults("/v1/jobs", 200, "application/json", zesd.text("/v1/jobs")))
        .isEmpty();
  }

  private void assertTheDashboardShowsThem(Zesd zesd) throws Exception {
    try (Prometheus prometheus = new Prometheus(folder, zesd)) {
      eventually(new Dashboard(prometheus)::assertPodPanelsHaveData);
    }
  }

  private void assertTheApiServerAcceptsTheChart() {
    for (String mode : List.of("resource", "dra", "hostPath", "none")) {
      String objects =
          Run.of("helm", "template", "zesd", CHECKOUT.resolve("deploy/helm/zesd").toString())
              .args("--namespace", "team", "--set", "gpu.access=" + mode)
              .under(stack("helm"))
              .output();

      assertThat(kubectl("apply --dry-run=server --validate=strict -f -").input(objects).output())
          .contains("daemonset.apps/zesd created");
    }
  }
}
