package org.zesd.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real replies, held against the OpenAPI file. */
class OpenApiIT extends Scenario {
  private final OpenApi api = new OpenApi();

  OpenApiIT() throws IOException {}

  @Test
  void auroraIsDescribedInHealthAndInTrouble() throws IOException {
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Files.writeString(jobs.resolve("42"), "ze0.1\n");
    NodeFile node =
        node("aurora", "[device *]", "processes = " + ProcessHandle.current().pid() + ":4096");
    Zesd zesd = simulate(node, "--show-serials", "--jobs-dir", jobs.toString()).withCore().start();
    zesd.awaitReading("ze0", "processes", "1");
    zesd.awaitWarmUp();

    checkAllRoutes(zesd);
    assertThat(check(zesd, 200, "/v1/devices/ze0")).contains("serial_number");
    assertThat(check(zesd, 200, "/v1/devices/ze0/telemetry")).contains("\"jobs\":[\"42\"]");
    assertThat(check(zesd, 200, "/v1/devices/ze0/processes")).contains("\"pid\"");
    check(zesd, 200, "/v1/read?device=ze0&field=power_watts,memory_health");
    check(zesd, 200, "/v1/samples?device=ze0.1");
    check(zesd, 200, "/v1/samples");
    check(zesd, 409, "/v1/read?field=power_watts");
    check(zesd, 200, "/v1/history?since=1h&limit=9");
    check(zesd, 200, "/v1/history?since=1m&device=ze0.1&field=power_watts");
    check(zesd, 200, "/v1/jobs/42");
    check(zesd, 404, "/v1/jobs/43");
    check(zesd, 200, "/v1/epilog?name=.ended.44.1.0", "-d", "ze0");
    check(zesd, 200, "/v1/devices/ze0.1");
    check(zesd, 200, "/v1/devices/ze0.1/telemetry");
    check(zesd, 200, "/v1/energy?at=now&device=ze0.1");
    check(zesd, 200, "/v1/placement?ranks=2&rank=1&format=shell");
    check(zesd, 200, "/metrics", "-H", "Accept: application/openmetrics-text");
    check(zesd, 304, "/v1/topology", "-H", "If-None-Match: *");
    check(zesd, 304, "/v1/topology.xml", "-H", "If-None-Match: *");
    assertThat(api.eventFaults("/v1/stream", firstEvent(zesd))).isEmpty();

    node.set("[device 0001:6c:00.0]", "present = no", "[port 0000:18:00.0@0:1]", "status = failed");
    eventually(() -> assertThat(zesd.problems()).contains("device_lost"));
    eventually(() -> assertThat(zesd.text("/v1/devices/ze0/telemetry")).contains("link_failed"));

    checkAllRoutes(zesd);
    check(zesd, 200, "/v1/devices/ze5/processes");
    check(zesd, 503, "/v1/devices/ze5/telemetry/power_watts");
  }

  @ParameterizedTest
  @ValueSource(strings = {"arc", "laptop"})
  void otherNodesAreDescribed(String name) {
    Zesd zesd = shared(name);

    checkAllRoutes(zesd);
  }

  @Test
  void parametersRefusalsAndThePageAreDescribed() throws IOException {
    Path token = Files.writeString(folder.resolve("token"), "secret");
    chmod(token, "rw-------");
    Zesd zesd = simulate(node("laptop"), "--token-file", token.toString()).withCore().start();

    for (String route : api.routes()) {
      assertThat(acceptedParameters(zesd, pathOf(route)))
          .as(route)
          .containsExactlyInAnyOrderElementsOf(api.queryParameters(route));
    }
    check(zesd, 400, "/v1/placement");
    check(zesd, 404, "/v1/devices/ze9");
    check(zesd, 404, "/v1/devices/ze9/telemetry");
    check(zesd, 404, "/v1/devices/ze9/processes");
    check(zesd, 404, "/v1/devices/ze0/telemetry/energy_joules");
    check(zesd, 405, "/v1/devices", "-X", "DELETE");
    check(zesd, 405, "/v1/report");
    check(zesd, 411, "/v1/report", "-H", "Transfer-Encoding: chunked", "-d", "{}");
    check(zesd, 413, "/v1/report", "-H", "Content-Length: 300000", "-d", "{}");
    check(zesd, 422, "/v1/report", "-d", "{}");
    check(zesd, 409, "/v1/placement?ranks=1&mask=9");
    check(zesd, 410, "/v1/energy?at=2000-01-01T00:00:00Z");
    check(zesd, 413, "/v1/devices", "-X", "GET", "-d", "body");
    check(zesd, 414, "/v1/devices?visible=" + "0".repeat(5000));
    check(zesd, 417, "/v1/devices", "-H", "Expect: more");
    check(zesd, 431, "/v1/devices", "-H", "Long: " + "0".repeat(9000));
    checkOnTcp(zesd, 401, "/v1/devices");
    checkOnTcp(zesd, 403, "/v1/devices/ze0/processes", "--oauth2-bearer", "secret");
    checkOnTcp(zesd, 421, "/v1/devices", "-H", "Host: other.invalid");
    for (String route : api.routes()) {
      assertThat(zesd.get(pathOf(route)).statusCode() != 401)
          .as("%s needs no token", route)
          .isEqualTo(api.operation(route).has("security"));
    }

    Matcher asset = Pattern.compile("assets/[\\w.-]+").matcher(check(zesd, 200, "/"));
    assertThat(asset.find()).isTrue();
    check(zesd, 200, "/" + asset.group());
    check(zesd, 200, "/openapi.yaml");
    check(zesd, 404, "/assets/none");
  }

  @Test
  void theJudgeFindsNewMissingAndMistypedFields() {
    String reply =
        """
        {"id": 0, "unavailable": {},
         "processes": [{"pid": 1, "uid": 0, "driver_reported_memory_bytes": 1, "novel": 1,
           "arguments": null, "job": null, "container": null, "unavailable": {}, "utilization_ratio": 0,
           "compute_utilization_ratio": 0, "media_utilization_ratio": 0}]}
        """;

    assertThat(api.faults("/v1/devices/ze0/processes", 200, "application/json", reply))
        .satisfiesExactlyInAnyOrder(
            fault -> assertThat(fault).startsWith("/id"),
            fault -> assertThat(fault).contains("command"),
            fault -> assertThat(fault).isEqualTo("/processes/0/novel is not described"));
  }

  private void checkAllRoutes(Zesd zesd) {
    for (String route : api.routes()) {
      // Streams never end, some routes need a mark, a job or a device, and the page's files are the
      // same on
      // every node.
      if (!route.matches(
          "/v1/(stream|trace|report|phases|epilog|callers|read|samples|jobs/.*)|/|/assets/.*|/openapi.yaml")) {
        String path = pathOf(route);
        check(
            zesd,
            200,
            api.queryParameters(route).contains("ranks")
                ? path + (route.endsWith("rank") ? "?dry_run=true" : "?ranks=2")
                : path);
      }
    }
    String mark = zesd.text("/v1/mark");
    check(zesd, 200, "/v1/report?job_id=7&rank=1", "--data-binary", mark);
    check(zesd, 200, "/v1/report?format=text", "--data-binary", mark);
    check(zesd, 200, "/v1/phases", "--data-binary", mark + "begin 1 phase=a\n");
  }

  private static String pathOf(String route) {
    return route.replace("{field}", "frequency_hertz").replaceAll("\\{\\w+}", "ze0");
  }

  /** The daemon names them when it refuses another. */
  private static List<String> acceptedParameters(Zesd zesd, String path) {
    Matcher names =
        Pattern.compile("this route takes (?!none)([A-Za-z_, ]+)")
            .matcher(
                zesd.curl(
                        path + "?unheard-of=1",
                        "-X",
                        path.matches(".*(report|phases|epilog|callers)") ? "POST" : "GET")
                    .output());
    return names.find() ? List.of(names.group(1).split(", ")) : List.of();
  }

  private static String firstEvent(Zesd zesd) throws IOException {
    try (BufferedReader events =
        new BufferedReader(
            new InputStreamReader(
                URI.create(zesd.url() + "/v1/stream").toURL().openStream(), UTF_8))) {
      String line = events.readLine();
      assertThat(line).startsWith("data: ");
      return line.substring("data: ".length());
    }
  }

  private String check(Zesd zesd, int status, String path, String... options) {
    return judge(zesd.curl(path, options), status, path);
  }

  private void checkOnTcp(Zesd zesd, int status, String path, String... options) {
    judge(Run.of("curl", "-sS", "--noproxy", "*", zesd.url() + path).args(options), status, path);
  }

  private String judge(Run curl, int status, String path) {
    Run.Result reply =
        curl.args("--write-out", "%{stderr}%{http_code} %{content_type}").finish().succeeded();
    assertThat(reply.err()).as("%s: %s", path, reply.out()).startsWith(status + " ");
    assertThat(api.faults(path, status, reply.err().substring("200 ".length()), reply.out()))
        .as(path)
        .isEmpty();
    return reply.out();
  }
}
