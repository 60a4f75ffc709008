package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class HealthCommandIT extends Scenario {
  @Test
  void aWarningPassesAndALostCardOrDaemonFails() throws Exception {
    NodeFile node = node("aurora", "[port 0000:18:00.0@0:1]", "status = degraded");
    Zesd zesd = simulate(node).start();
    eventually(() -> assertThat(zesd.client("health").output()).contains("link_degraded"));

    node.set("[device 0000:42:00.0]", "present = no");
    eventually(() -> assertThat(zesd.problems()).contains("device_lost"));
    Run.Result result = zesd.client("health", "--json").finish();
    JsonNode verdict = parse(result.out());
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(verdict.get("healthy").asBoolean()).isFalse();
    assertThat(verdict.get("reasons").toString()).contains("ze1 is critical: lost");

    zesd.close();
    Process asJson = zesd.client("health", "--json").start(folder.resolve("verdict"));
    assertThat(zesd.client("health").finish().oneLineError(1)).contains("no daemon answers");
    assertThat(asJson.waitFor()).isEqualTo(1);
    assertThat(parse(Files.readString(folder.resolve("verdict"))).at("/reasons/0").asText())
        .contains("no daemon answers");
  }

  @Test
  void aNodeWithoutDevicesFails() {
    Run.Result result =
        simulate(node("arc", "[device *]", "present = no")).start().client("health").finish();

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out()).contains("there are no devices");
  }

  @Test
  void anErrorOfAMomentAgoFails() {
    NodeFile node = node("aurora");
    Zesd zesd = simulate(node, "--interval", "1s").start();
    zesd.awaitReading("ze0", "ras_uncorrectable_errors", "0");
    node.set("[device 0000:18:00.0]", "ras_uncorrectable = 1");
    assertThat(zesd.client("health").finish().out())
        .contains("ze0 is critical: uncorrectable_errors");
  }
}
