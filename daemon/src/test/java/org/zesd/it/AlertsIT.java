package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The shipped alert rules, and their cases for promtool. */
class AlertsIT extends Scenario {
  @Test
  void promtoolAcceptsTheConfigurationAndPassesTheCases() {
    Prometheus.promtool("check", "config", shipped("prometheus.yml").toString()).output();
    Prometheus.promtool("test", "rules", shipped("alerts-test.yml").toString()).output();
  }

  @Test
  void eachAlertHasAdviceAndACaseThatFiresAndClearsIt() throws IOException {
    List<JsonNode> cases = items(read("alerts-test.yml").get("tests"));
    assertThat(rules()).isNotEmpty();
    for (JsonNode rule : rules()) {
      String name = rule.get("alert").asText();
      assertThat(rule.at("/labels/severity").asText()).as(name).isIn("critical", "warning", "info");
      assertThat(rule.at("/annotations/summary").asText()).as(name).contains("$labels.instance");
      assertThat(rule.at("/annotations/description").asText()).as(name).isNotBlank();
      assertThat(cases)
          .filteredOn(each -> each.get("name").asText().equals(name))
          .as("the case of %s", name)
          .singleElement()
          .satisfies(each -> assertFiresAndClears(rule, each.get("promql_expr_test")));
    }
  }

  @Test
  void theRulesNeedOnlyABasicScrape() throws IOException {
    List<String> used = matches("\\b(ze(?:sd)?_\\w+)", read("alerts.yml").findValues("expr"));
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Files.writeString(jobs.resolve("42"), "ze0\n");
    Zesd zesd =
        simulate(
                node("aurora", "[device *]", "temperature_celsius = 99"),
                "--metrics",
                "basic",
                "--jobs-dir",
                jobs.toString())
            .start();

    assertThat(used).isNotEmpty();
    eventually(() -> assertThat(zesd.scrape().series()).map(Scrape.Series::name).containsAll(used));
  }

  private static void assertFiresAndClears(JsonNode rule, JsonNode looks) {
    assertThat(column(looks, "expr")).containsOnly("ALERTS{alertstate=\"firing\"}");
    assertThat(column(looks, "eval_time"))
        .map(time -> Duration.parse("PT" + time))
        .hasSize(3)
        .isSorted();
    assertThat(looks.at("/0/exp_samples")).isEmpty();
    assertThat(looks.at("/2/exp_samples")).isEmpty();
    String fired = looks.at("/1/exp_samples/0/labels").asText();
    assertThat(fired).contains("alertname=" + rule.get("alert"));
    assertThat(matches("\\$labels\\.(\\w+)", rule.get("annotations")))
        .allSatisfy(label -> assertThat(fired).contains(" " + label + "="));
  }

  private static List<String> matches(String regex, Object text) {
    return Pattern.compile(regex).matcher(text.toString()).results().map(m -> m.group(1)).toList();
  }

  private static List<JsonNode> rules() throws IOException {
    return read("alerts.yml").findParents("alert");
  }

  private static JsonNode read(String name) throws IOException {
    return new YAMLMapper().readTree(shipped(name).toFile());
  }

  private static Path shipped(String name) {
    return Prometheus.SHIPPED.resolve(name);
  }
}
