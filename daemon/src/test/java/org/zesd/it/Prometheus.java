package org.zesd.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Prometheus with the shipped configuration and rules, sped up, and a test's own nodes. */
final class Prometheus implements AutoCloseable {
  static final Path SHIPPED = Scenario.CHECKOUT.resolve("deploy/prometheus");

  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final Pattern ADDRESS = Pattern.compile("Listening on\" address=(\\S+)");

  private final Path folder;
  private final Path log;
  private final Process process;

  Prometheus(Path folder, Zesd node) throws IOException {
    this.folder = folder;
    this.log = folder.resolve("prometheus.log");
    Files.copy(SHIPPED.resolve("alerts.yml"), folder.resolve("alerts.yml"));
    Path config =
        Files.writeString(
            folder.resolve("prometheus.yml"),
            Files.readString(SHIPPED.resolve("prometheus.yml"))
                .replaceAll("_interval: \\w+", "_interval: 1s"));
    watch(node);
    process =
        Run.of(
                "prometheus",
                "--config.file=" + config,
                "--storage.tsdb.path=" + folder.resolve("data"),
                "--web.listen-address=127.0.0.1:0")
            .under(Scenario.stack("prometheus"))
            .start(log);
  }

  static Run promtool(String... arguments) {
    return Run.of("promtool").args(arguments).under(Scenario.stack("prometheus"));
  }

  static String instance(Zesd node) {
    return URI.create(node.url()).getAuthority();
  }

  void watch(Zesd... nodes) throws IOException {
    List<String> targets = Stream.of(nodes).map(Prometheus::instance).toList();
    Path draft =
        Files.writeString(
            folder.resolve("nodes.new"), "- targets: " + Scenario.JSON.writeValueAsString(targets));
    Files.move(draft, folder.resolve("nodes.yml"), StandardCopyOption.ATOMIC_MOVE);
  }

  List<Double> query(String expression) throws Exception {
    return ask("query?query=", expression)
        .get("result")
        .valueStream()
        .map(series -> Double.valueOf(series.at("/value/1").asText()))
        .toList();
  }

  List<String> labelValues(String selector, String label) throws Exception {
    return ask("label/" + label + "/values?match%5B%5D=", selector)
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  /** Fails an assertion while Prometheus is still starting. */
  private JsonNode ask(String route, String argument) throws Exception {
    String logged = Files.readString(log);
    Matcher address = ADDRESS.matcher(logged);
    assertThat(address.find() && logged.contains("Server is ready")).as(logged).isTrue();
    URI uri =
        URI.create(
            "http://" + address.group(1) + "/api/v1/" + route + URLEncoder.encode(argument, UTF_8));
    HttpResponse<String> reply =
        HTTP.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
    assertThat(reply.statusCode()).as("%s: %s", argument, reply.body()).isEqualTo(200);
    return Scenario.parse(reply.body()).get("data");
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
