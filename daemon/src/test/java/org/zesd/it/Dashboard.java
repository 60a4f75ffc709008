package org.zesd.it;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The queries of the shipped Grafana dashboard, sent with its variables filled in. */
final class Dashboard {
  private static final Pattern LABEL_VALUES = Pattern.compile("label_values\\((.+), (\\w+)\\)");

  private final JsonNode file;
  private final Prometheus prometheus;
  private final Map<String, String> variables =
      new HashMap<>(Map.of("$__rate_interval", "1m", "$__range", "1h"));

  Dashboard(Prometheus prometheus) throws IOException {
    this.prometheus = prometheus;
    this.file =
        Scenario.JSON.readTree(Scenario.CHECKOUT.resolve("deploy/grafana/zesd.json").toFile());
  }

  /** Gives the variable {@code node} this value, and each other one the first that it offers. */
  void choose(Zesd node) throws Exception {
    for (JsonNode variable : file.at("/templating/list")) {
      if (variable.get("type").asText().equals("query")) {
        Matcher query = LABEL_VALUES.matcher(filled(variable.get("query").asText()));
        assertThat(query.matches()).as(variable.toString()).isTrue();
        List<String> offered = prometheus.labelValues(query.group(1), query.group(2));
        assertThat(offered).as(query.group()).isNotEmpty();
        String name = variable.get("name").asText();
        String chosen = name.equals("node") ? Prometheus.instance(node) : offered.get(0);
        assertThat(offered).contains(chosen);
        variables.put("$" + name, chosen);
      }
    }
  }

  /** Asserts data from every query, but for those in a row whose title asks for more metrics. */
  void assertBasicPanelsHaveData() throws Exception {
    assertData(
        panel -> !panel.get("title").asText().contains("--metrics full") && !isOfPods(panel));
  }

  void assertPodPanelsHaveData() throws Exception {
    assertData(Dashboard::isOfPods);
  }

  private static boolean isOfPods(JsonNode panel) {
    return panel.toString().contains("{pod!=");
  }

  void assertAllButPodPanelsHaveData() throws Exception {
    assertData(panel -> !isOfPods(panel));
  }

  private void assertData(Predicate<JsonNode> wanted) throws Exception {
    List<String> queries =
        file.get("panels")
            .valueStream()
            .filter(wanted)
            .flatMap(panel -> panel.findValuesAsText("expr").stream())
            .toList();
    assertThat(queries).isNotEmpty();
    for (String query : queries) {
      assertThat(prometheus.query(filled(query))).as(query).isNotEmpty().allMatch(Double::isFinite);
    }
  }

  private String filled(String query) {
    return Pattern.compile("\\$\\w+")
        .matcher(query)
        .replaceAll(name -> requireNonNull(variables.get(name.group()), name.group()));
  }
}
