package org.zesd.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HelmIT {
  private static final String HELM = "\"$CHECKOUT\"/.dev/stack exec helm helm ";
  private static final String CHART = " \"$CHECKOUT\"/deploy/helm/zesd --set \"$1\"";
  private static final String POD = "/spec/template/spec";
  private static final String CONTAINER = POD + "/containers/0";
  private static final String PROBE = POD + "/containers/1";

  private Shell shell;

  @BeforeEach
  void requireHelm(@TempDir Path folder) {
    shell = new Shell(folder);
    shell.require("\"$CHECKOUT\"/.dev/stack check helm");
  }

  private List<JsonNode> render(String values) throws IOException {
    shell.run(HELM + "lint --strict" + CHART, values);
    String yaml = shell.run(HELM + "template zesd" + CHART, values);
    return new YAMLMapper().readerFor(JsonNode.class).<JsonNode>readValues(yaml).readAll();
  }

  @Test
  void byDefaultTheDevicePluginGivesTheGpus() throws IOException {
    List<JsonNode> objects = render("");

    assertThat(objects).map(object -> object.get("kind").asText()).containsExactly("DaemonSet");
    JsonNode set = objects.get(0);
    assertThat(set.at(PROBE + "/resources/limits").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder("cpu", "memory", "gpu.intel.com/monitoring");
    assertThat(set.at(PROBE + "/securityContext").has("privileged")).isFalse();
    assertThat(set.at(POD + "/hostNetwork").asText()).isEqualTo("false");
    assertThat(set.at(POD + "/volumes").findValuesAsText("path"))
        .containsExactlyInAnyOrder("/run/zesd", "/var/lib/zesd", "/var/lib/kubelet/pod-resources");
  }

  @Test
  void aHostPathTheHostsNetworkAndAPodMonitorAreOptions() throws IOException {
    List<JsonNode> objects =
        render(
            "gpu.access=hostPath,hostNetwork=true,podMonitor.enabled=true,ipv6=true,scheme=https,podMonitor.endpoint.authorization.type=Bearer");

    JsonNode set = objects.get(0);
    assertThat(set.at(POD + "/volumes").findValuesAsText("path")).contains("/dev/dri");
    assertThat(set.at(PROBE + "/resources/limits")).hasSize(2);
    assertThat(set.at(PROBE + "/securityContext/privileged").asBoolean()).isTrue();
    assertThat(set.at(CONTAINER + "/args/1").asText()).isEqualTo("--listen=[$(POD_IP)]:19836");
    assertThat(set.at(POD + "/hostNetwork").asBoolean()).isTrue();
    JsonNode monitor = objects.get(1);
    assertThat(monitor.get("kind").asText()).isEqualTo("PodMonitor");
    assertThat(set.findValuesAsText("scheme")).containsExactly("HTTPS", "HTTPS", "HTTPS");
    assertThat(monitor.at("/spec/podMetricsEndpoints/0/authorization/type").asText())
        .isEqualTo("Bearer");
    assertThat(monitor.requiredAt("/spec/selector")).isEqualTo(set.at("/spec/selector"));
    assertThat(monitor.requiredAt("/spec/podMetricsEndpoints/0/port"))
        .isEqualTo(set.at(CONTAINER + "/ports/0/name"));
  }

  @Test
  void inNoModeHasTheServerACapabilityOrAGpu() throws IOException {
    for (String mode : List.of("resource", "dra", "hostPath")) {
      JsonNode set =
          render("gpu.access=" + mode).stream()
              .filter(object -> object.get("kind").asText().equals("DaemonSet"))
              .findFirst()
              .orElseThrow();

      assertThat(set.at(CONTAINER + "/securityContext/capabilities"))
          .hasToString("{\"drop\":[\"ALL\"]}");
      assertThat(set.at(CONTAINER).toString()).doesNotContainPattern("gpus|gpu.intel|privileged");
      assertThat(set.at(PROBE).toString()).containsPattern("gpus|gpu.intel");
    }
  }

  @Test
  void theClaimToleratesTheTaintOfAFailedCard() throws IOException {
    assertThat(render("gpu.access=dra"))
        .anySatisfy(
            object ->
                assertThat(object.at("/spec/spec/devices/requests/0/exactly/tolerations"))
                    .extracting(
                        each -> each.get("operator").asText() + " " + each.path("effect").asText())
                    .containsExactly("Exists ", "Exists NoExecute"));
  }

  @Test
  void aMistypedWayToTheGpusIsRefused() {
    Shell.Result result = shell.attempt(HELM + "template zesd" + CHART, "gpu.access=hostpath");

    assertThat(result.status()).isNotZero();
    assertThat(result.output()).contains("access");
  }

  @Test
  void zesdTakesThePodsArgumentsAndAnswersItsProbes() throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0)) {
      port = free.getLocalPort();
    }
    JsonNode set = render("gpu.access=none,extraArgs={--simulate=arc},port=" + port).get(0);
    JsonNode container = set.at(CONTAINER);
    shell.run("tar -xf \"$TARBALL\" --strip-components=1; mkdir run-probe");

    try (Shell.Job listener =
            new Shell.Job(shell.start("exec bin/zesd \"$@\"", arguments(set.at(PROBE))));
        Shell.Job daemon =
            shell.serve("ZESD_NODE_NAME=node7 exec bin/zesd \"$@\"", arguments(container))) {
      Shell.eventually(
          () -> assertThat(shell.json("/v1/devices").get("devices")).hasSizeGreaterThan(1));
      assertThat(listener.process().isAlive()).isTrue();
      assertThat(container.findValues("httpGet"))
          .hasSize(3)
          .allSatisfy(
              probe ->
                  shell.run(
                      "curl -fsS --noproxy '*' $1",
                      "127.0.0.2:" + port + probe.get("path").asText()));
      assertThat(shell.json("/v1/energy").get("node").asText()).isEqualTo("node7");
      assertThat(daemon.process().isAlive()).isTrue();
    }
  }

  private static String[] arguments(JsonNode container) {
    return container
        .get("args")
        .valueStream()
        .map(word -> word.asText().replace("$(POD_IP)", "127.0.0.2").replace("/run/zesd", "run"))
        .map(word -> word.replace("/var/lib/kubelet", "kubelet"))
        .toArray(String[]::new);
  }
}
