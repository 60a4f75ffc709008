package org.zesd.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.zesd.Generated;

/** What each simulated node serves at half load, but for the figures that move with time. */
class GoldenIT extends Scenario {
  private static final String MOVES = "~";

  private static final Pattern MOVING =
      Pattern.compile(
          "(.*_)?(at|epoch|boot_id|node|listen|dir|jobs_log|pid|version|monotonic_seconds|timestamp_seconds"
              + "|energy_joules|power_watts|utilization_ratio|traffic_bytes_per_second"
              + "|(read|written|receive|transmit)_bytes)(_total)?");

  /** The daemon's meters of its own work, of which only the names and help are held. */
  private static final Pattern OWN_WORK = Pattern.compile("zesd_(read|http)_.*");

  @ParameterizedTest
  @ValueSource(strings = {"aurora", "arc", "laptop"})
  void everyOutputIsAsCheckedIn(String name) throws IOException {
    Zesd zesd =
        simulate(
                node(name, "[device *]", "load = 0.5", "temperature_celsius = 57"),
                "--metrics",
                "full")
            .withCore()
            .start();
    eventually(() -> assertThat(zesd.text("/v1/telemetry")).doesNotContain("warming_up"));
    String folder = "daemon/src/test/golden/" + name + "/";

    for (String route :
        List.of(
            "devices",
            "telemetry",
            "fabric",
            "energy",
            "status",
            "topology",
            "placement?ranks=4")) {
      JsonNode reply = zesd.json("/v1/" + route);
      mask(reply);
      Generated.assertFile(
          folder + route.replaceFirst("\\?.*", "") + ".json", reply.toPrettyString() + "\n");
    }
    Generated.assertFile(folder + "topology.xml", zesd.text("/v1/topology.xml"));
    Generated.assertFile(
        folder + "metrics.txt",
        zesd.text("/metrics")
            .lines()
            .filter(OWN_WORK.asMatchPredicate().negate())
            .map(GoldenIT::masked)
            .collect(joining("\n", "", "\n")));
  }

  private static void mask(JsonNode value) {
    value.forEach(GoldenIT::mask);
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      JsonNode old = field.getValue();
      boolean isReason = old.isTextual() && old.asText().matches("unsupported|disabled|failed");
      if (MOVING.matcher(field.getKey()).matches() && !old.isNull() && !isReason) {
        field.setValue(new TextNode(MOVES));
      }
    }
  }

  /** A value is held as a number, however it is spelled. */
  private static String masked(String line) {
    if (line.startsWith("#")) {
      return line;
    }
    int space = line.lastIndexOf(' ');
    String series =
        line.substring(0, space).replaceFirst("(?<=[{,]version=\")[0-9]+\\.[0-9]+\\.[0-9]+", MOVES);
    return series
        + " "
        + (MOVING.matcher(series.replaceFirst("\\{.*", "")).matches()
            ? MOVES
            : new BigDecimal(line.substring(space + 1)).stripTrailingZeros().toPlainString());
  }
}
