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
    assertThat(set.at(CONTAINER + "/resources/limits").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder("cpu", "memory", "gpu.intel.com/monitoring");
    assertThat(set.at(CONTAINER + "/securityContext").has("privileged")).isFalse();
    assertThat(set.at(POD + "/hostNetwork").asText()).isEqualTo("false");
    assertThat(set.at(POD + "/volumes").findValuesAsText("path")).containsExactly("/run/zesd");
  }

  @Test
  void aHostPathTheHostsNetworkAndAPodMonitorAreOptions() throws IOException {
    List<JsonNode> objects =
        render(
            "gpu.access=hostPath,hostNetwork=true,podMonitor.enabled=true,ipv6=true,scheme=https,podMonitor.endpoint.authorization.type=Bearer");

    JsonNode set = objects.get(0);
    assertThat(set.at(POD + "/volumes").findValuesAsText("path")).contains("/dev/dri");
    assertThat(set.at(CONTAINER + "/resources/limits")).hasSize(2);
    assertThat(set.at(CONTAINER + "/securityContext/privileged").asBoolean()).isTrue();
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
    JsonNode container =
        render("gpu.access=none,extraArgs={--simulate=arc},port=" + port).get(0).at(CONTAINER);
    String[] arguments =
        container
            .get("args")
            .valueStream()
            .map(
                word -> word.asText().replace("$(POD_IP)", "127.0.0.2").replace("/run/zesd", "run"))
            .toArray(String[]::new);
    shell.run("tar -xf \"$TARBALL\" --strip-components=1");

    try (Shell.Job daemon = shell.serve("ZESD_NODE_NAME=node7 exec bin/zesd \"$@\"", arguments)) {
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
}
