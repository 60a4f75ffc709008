package org.zesd.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsPartialSuccess;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceResponse;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.zesd.internal.model.TestNodes;
import org.zesd.internal.server.otlp.OtlpExporter;
import org.zesd.internal.server.otlp.OtlpSettings;

class OtlpIT extends Scenario {
  private static final String SECRET = "Bearer open+sesame";

  private record Push(String path, String authorization, Map<String, Metric> metrics) {}

  private final List<Push> pushes = new CopyOnWriteArrayList<>();
  private final AtomicInteger status = new AtomicInteger(200);
  private volatile byte[] reply = {};

  /** OpenTelemetry's own classes parse what it gets. */
  private String startAReceiver() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          List<Metric> metrics =
              ExportMetricsServiceRequest.parseFrom(new GZIPInputStream(exchange.getRequestBody()))
                  .getResourceMetrics(0)
                  .getScopeMetrics(0)
                  .getMetricsList();
          pushes.add(
              new Push(
                  exchange.getRequestURI().getPath(),
                  exchange.getRequestHeaders().getFirst("Authorization"),
                  metrics.stream().collect(Collectors.toMap(Metric::getName, metric -> metric))));
          exchange.sendResponseHeaders(status.get(), 0);
          exchange.getResponseBody().write(reply);
          exchange.close();
        });
    server.start();
    closeLater(() -> server.stop(0));
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private Zesd pushing(NodeFile node, String endpoint, int millis) {
    return simulate(node)
        .env("OTEL_EXPORTER_OTLP_ENDPOINT", endpoint)
        .env("OTEL_METRIC_EXPORT_INTERVAL", millis)
        .env("OTEL_EXPORTER_OTLP_COMPRESSION", "gzip")
        .env("OTEL_EXPORTER_OTLP_HEADERS", "Authorization = Bearer%20open+sesame");
  }

  private Map<String, Metric> newest() {
    assertThat(pushes).isNotEmpty();
    return pushes.get(pushes.size() - 1).metrics();
  }

  @Test
  void cardsAndTilesAreApartAMissingReadingHasNoPointAndTheEpochOutlastsARestart()
      throws IOException {
    NodeFile node =
        node(
            "aurora",
            "[device *]",
            "load = 1",
            "[faults]",
            "zesMemoryGetState 0000:18:00.0 = UNKNOWN");
    Instant before = Instant.now().minusMillis(1);
    Zesd zesd = pushing(node, startAReceiver(), 300).start();
    eventually(() -> assertThat(newest()).containsKeys("hw.power", "hw.gpu.utilization"));

    Map<String, Metric> metrics = newest();
    assertThat(pushes)
        .allMatch(push -> push.path().equals("/v1/metrics") && push.authorization().equals(SECRET));
    assertThat(metrics.get("hw.power").getGauge().getDataPointsList())
        .hasSize(6)
        .allSatisfy(point -> assertThat(point.getAsDouble()).isCloseTo(500, withinPercentage(3)));
    assertThat(metrics.get("zesd.tile.power").getGauge().getDataPointsCount()).isEqualTo(12);
    assertThat(metrics.get("hw.gpu.memory.usage").getSum().getDataPointsCount()).isEqualTo(5);
    Metric energy = metrics.get("hw.energy");
    assertThat(energy.getUnit()).isEqualTo("J");
    assertThat(energy.getSum().getIsMonotonic()).isTrue();
    NumberDataPoint first = energy.getSum().getDataPoints(0);
    assertThat(Instant.EPOCH.plusNanos(first.getStartTimeUnixNano()))
        .isBetween(before, Instant.now());

    zesd.close();
    pushes.clear();
    zesd.start();
    eventually(() -> assertThat(newest()).containsKey("hw.energy"));
    assertThat(newest().get("hw.energy").getSum().getDataPoints(0).getStartTimeUnixNano())
        .isEqualTo(first.getStartTimeUnixNano());
  }

  @Test
  void aPushWaitsUntilADozingCardHasBeenRead() throws IOException {
    Map<String, String> variables =
        Map.of(
            "OTEL_EXPORTER_OTLP_ENDPOINT",
            startAReceiver(),
            "OTEL_EXPORTER_OTLP_COMPRESSION",
            "gzip");
    AtomicInteger asked = new AtomicInteger();
    OtlpExporter exporter =
        new OtlpExporter(
            OtlpSettings.of(null, variables).orElseThrow(),
            any -> List.of(),
            asked::incrementAndGet);
    long now = System.nanoTime();

    exporter.accept(TestNodes.withEnergy(now, true, now - 9_000_000_000L, 40));
    assertThat(asked).hasValue(1);
    assertThat(pushes).isEmpty();
    exporter.accept(TestNodes.withEnergy(now + 2, true, now + 1, 400));

    assertThat(asked).hasValue(1);
    assertThat(pushes).hasSize(1);
  }

  @Test
  void aBusyReceiverIsAProblemAndIsTriedAgainBeforeTheNextPush() throws IOException {
    status.set(503);
    Zesd zesd = pushing(node("arc"), startAReceiver(), 3_600_000).start();
    eventually(() -> assertThat(zesd.problems()).containsExactly("otlp_failed"));
    assertThat(zesd.log() + zesd.status()).contains("503").doesNotContain("sesame");

    status.set(200);

    eventually(() -> assertThat(zesd.problems()).isEmpty());
  }

  @Test
  void aSilentReceiverAndAnAbsentKubeletCostNoSample() throws IOException {
    ServerSocket silent = closeLater(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
    Zesd zesd =
        pushing(node("arc"), "http://127.0.0.1:" + silent.getLocalPort(), 200)
            .env("OTEL_EXPORTER_OTLP_METRICS_TIMEOUT", 4000)
            .flags("--kubelet-socket", folder.resolve("absent").toString())
            .start();

    zesd.letSamplesPass(5);
    assertThat(zesd.problems()).doesNotContain("otlp_failed");
    eventually(
        () ->
            assertThat(zesd.problems()).containsExactlyInAnyOrder("otlp_failed", "kubelet_failed"));
  }

  @ParameterizedTest
  @CsvSource({"OTEL_EXPORTER_OTLP_PROTOCOL, grpc", "OTEL_EXPORTER_OTLP_HEADERS, sesame"})
  void aWrongSettingIsNamed(String variable, String value) {
    Run serve = pushing(node("arc"), "http://127.0.0.1:1", 200).env(variable, value).command();

    assertThat(serve.finish().oneLineError(1)).contains(variable).doesNotContain("sesame");
  }

  @Test
  void victoriaMetricsStoresTheEnergyThatMetricsHas() throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0)) {
      port = free.getLocalPort();
    }
    String base = "http://127.0.0.1:" + port;
    Process store =
        Run.of("victoria-metrics", "-storageDataPath=" + folder.resolve("data"))
            .args("-httpListenAddr=127.0.0.1:" + port, "-opentelemetry.usePrometheusNaming")
            .under(stack("victoria-metrics"))
            .start(folder.resolve("store.log"));
    closeLater(() -> store.destroyForcibly().waitFor());
    Zesd zesd = pushing(node("aurora"), base + "/opentelemetry", 200).start();
    double before =
        zesd.json("/v1/energy?at=now&device=ze1").at("/devices/0/energy_joules").asDouble();
    Run export =
        Run.of("curl", "-sS", "--noproxy", "*", base + "/internal/force_flush", "--next")
            .args("-sS", "--noproxy", "*", base + "/api/v1/export")
            .args("-d", "match[]=hw_energy_joules_total{hw_name='ze1'}");

    eventually(
        () -> {
          JsonNode series = parse(export.output());
          double after = zesd.scrape().values("ze_energy_joules_total", "device=ze1").get(0);
          assertThat(series.at("/metric/pci_bdf").asText()).isEqualTo(AURORA.get(1));
          assertThat(
                  series
                      .get("values")
                      .valueStream()
                      .mapToDouble(JsonNode::asDouble)
                      .max()
                      .orElseThrow())
              .isStrictlyBetween(before, after + 1e-3)
              .isGreaterThan(after - 5 * 500);
        });
  }

  @Test
  void pointsThatAreRejectedAreAProblem() throws IOException {
    reply =
        ExportMetricsServiceResponse.newBuilder()
            .setPartialSuccess(ExportMetricsPartialSuccess.newBuilder().setRejectedDataPoints(7))
            .build()
            .toByteArray();
    Zesd zesd = pushing(node("arc"), startAReceiver(), 200).start();

    eventually(() -> assertThat(zesd.status().toString()).contains("rejected 7 points"));
  }

  @Test
  void aReplyThatNeverEndsIsAProblem() throws IOException {
    ServerSocket slow = closeLater(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
    Zesd zesd =
        pushing(node("arc"), "http://127.0.0.1:" + slow.getLocalPort(), 200)
            .env("OTEL_EXPORTER_OTLP_TIMEOUT", 2000)
            .start();
    PrintStream trickle = new PrintStream(closeLater(slow.accept()).getOutputStream(), true, UTF_8);
    trickle.print("HTTP/1.1 200 OK\r\nX: ");

    eventually(
        () -> {
          trickle.print("x");
          assertThat(zesd.status().toString()).contains("does not answer in time");
        });
  }
}
