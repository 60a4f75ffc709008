package org.zesd.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prometheus and promtool, as the judges of /metrics. */
class PrometheusIT extends Bench {
  @Test
  void theRateOfTheEnergyCounterIsTheSimulatedPower() throws Exception {
    // 280 W idle and 500 W at most, so half load is 390 W.
    Zesd zesd = simulate(node("aurora", "[device *]", "load = 0.5"), "--interval", "100ms").start();
    String prometheus = startPrometheus(URI.create(zesd.url()).getAuthority());

    // rate() is right only once the series covers its whole window.
    eventually(() -> assertThat(query(prometheus, "ze_energy_joules_total offset 20s")).hasSize(6));

    assertThat(query(prometheus, "rate(ze_energy_joules_total[20s])"))
        .hasSize(6)
        .allSatisfy(watts -> assertThat(watts).isCloseTo(390, withinPercentage(2)));
    assertThat(query(prometheus, "zesd_build_info{simulated='true'}")).containsExactly(1.0);
  }

  @ParameterizedTest
  @CsvSource({"aurora, basic", "aurora, full", "arc, full", "laptop, full"})
  void promtoolFindsNothingToSay(String node, String level) {
    Zesd zesd = simulate(node(node), "--metrics", level).start();
    zesd.awaitSamples(2);
    String metrics = zesd.text("/metrics");

    Run.Result check =
        Run.of("promtool", "check", "metrics").under(stack("prometheus")).input(metrics).finish();

    assertThat(metrics).contains("ze_device_up{");
    assertThat(check.succeeded().out() + check.err()).isEmpty();
  }

  private String startPrometheus(String target) throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("prometheus.yml"),
            """
            scrape_configs:
              - job_name: zesd
                scrape_interval: 1s
                static_configs: [{targets: ['%s']}]
            """
                .formatted(target));
    Path log = folder.resolve("prometheus.log");
    Process process =
        Run.of(
                "prometheus",
                "--config.file=" + config,
                "--storage.tsdb.path=" + folder.resolve("data"),
                "--web.listen-address=127.0.0.1:0")
            .under(stack("prometheus"))
            .start(log);
    closeLater(() -> process.destroyForcibly().waitFor());
    eventually(
        () ->
            assertThat(Files.readString(log)).contains("Server is ready to receive web requests"));
    Matcher address =
        Pattern.compile("Listening on\" address=(\\S+)").matcher(Files.readString(log));
    assertThat(address.find()).as(Files.readString(log)).isTrue();
    return "http://" + address.group(1);
  }

  private static List<Double> query(String prometheus, String expression) throws Exception {
    URI uri =
        URI.create(prometheus + "/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8));
    String reply =
        HttpClient.newHttpClient()
            .send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString())
            .body();
    return parse(reply)
        .at("/data/result")
        .valueStream()
        .map(series -> series.at("/value/1").asDouble())
        .toList();
  }
}
