package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.model.readings.Group;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.metrics.Family;

/** The ways of getting readings, and the settings that choose how many. */
class ReadingsIT extends Scenario {
  @ParameterizedTest
  @ValueSource(strings = {"aurora", "arc"})
  void restAndMetricsAgreeOnEveryValueOfOneSnapshot(String node) {
    Zesd zesd = simulate(node(node), "--metrics", "full", "--interval", "1s").start();
    zesd.awaitWarmUp();
    eventually(
        () -> {
          JsonNode telemetry = zesd.json("/v1/telemetry");
          Scrape scrape = zesd.scrape();
          assertThat(zesd.json("/v1/telemetry")).as("the same snapshot").isEqualTo(telemetry);
          Map<String, Double> fromRest = new TreeMap<>();
          telemetry
              .get("devices")
              .forEach(device -> collect(fromRest, device, device.get("id").asText(), ""));
          Map<String, Double> fromMetrics = new TreeMap<>();
          for (Scrape.Series series : scrape.series()) {
            if (series.name().startsWith("ze_") && !series.name().startsWith("ze_device_")) {
              series.labels().remove("bdf");
              fromMetrics.put(series.name() + series.labels(), series.value());
            }
          }
          assertThat(fromMetrics).hasSizeGreaterThan(100).isEqualTo(fromRest);
        });
  }

  /** Works out from the JSON and the declarations alone which series there must be. */
  private static void collect(
      Map<String, Double> series, JsonNode owner, String device, String tile) {
    for (Reading reading : Reading.ALL) {
      Declaration declared = reading.declaration();
      boolean own = declared.group() == Group.NONE;
      if (!declared.reaches(
          Declaration.Exposure.FULL, tile.isEmpty() ? Part.CARD : Part.ofTile(0))) {
        continue;
      }
      for (JsonNode part : own ? List.of(owner) : items(owner.get(Text.lower(declared.group())))) {
        Map<String, String> labels =
            new TreeMap<>(
                own && tile.isEmpty()
                    ? Map.of("device", device)
                    : Map.of("device", device, "tile", tile));
        declared.group().labels().forEach(label -> labels.put(label, part.get(label).asText()));
        add(
            series,
            (own && !tile.isEmpty() ? "ze_tile_" : "ze_") + declared.metric(),
            labels,
            declared,
            part.get(declared.field()));
      }
    }
    owner
        .path("tiles")
        .forEach(
            each ->
                collect(series, each, device, each.get("id").asText().replaceFirst(".*\\.", "")));
  }

  private static void add(
      Map<String, Double> series,
      String name,
      Map<String, String> labels,
      Declaration declared,
      JsonNode value) {
    if (value.isNull()) {
      return;
    }
    switch (declared.kind()) {
      case GAUGE, FLAG -> series.put(name + labels, value.asDouble());
      case COUNTER -> series.put(name + "_total" + labels, value.asDouble());
      case TEXT -> {
        labels.put(declared.field(), value.asText());
        series.put(name + "_info" + labels, 1.0);
      }
      case STATE, SET -> {
        for (String state : declared.states()) {
          labels.put(declared.valueLabel().orElseThrow(), state);
          series.put(name + labels, value.toString().contains('"' + state + '"') ? 1.0 : 0.0);
        }
      }
    }
  }

  @Test
  void basicKeepsToItsBudgetWithEveryFamilyThatAnAuroraCardHas() {
    Zesd zesd = shared("aurora");
    List<String> declared =
        Family.all().stream()
            .filter(family -> family.level() == Declaration.Exposure.BASIC)
            .map(Family::seriesName)
            .filter(
                name -> !name.matches("ze_(job_.*|pod_info|device_health_reason|fan_rpm|media_.*)"))
            .toList();

    eventually(
        () -> {
          List<String> names =
              zesd.scrape().series().stream()
                  .map(Scrape.Series::name)
                  .filter(name -> name.startsWith("ze_"))
                  .toList();

          assertThat(names).hasSameElementsAs(declared).hasSizeBetween(150, 249);
        });
  }

  private static long calls(Path trace, String containing) throws IOException {
    return Files.readAllLines(trace).stream().filter(line -> line.contains(containing)).count();
  }

  @Test
  void aDisabledDomainIsNeverCalled() throws IOException {
    Path trace = folder.resolve("trace");
    Zesd zesd =
        simulate(node("aurora", "trace = " + trace), "--disable", "engines,fabric,core").start();

    zesd.awaitReading("ze0", "utilization_ratio", "disabled");
    assertThat(calls(trace, "Engine") + calls(trace, "Fabric") + calls(trace, "zeInit")).isZero();
    assertThat(calls(trace, "zesPowerGetEnergyCounter")).isPositive();
  }

  @Test
  void aSuspendedCardIsLeftAsleep() throws IOException {
    Path trace = folder.resolve("trace");
    Zesd zesd = simulate(node("arc", "trace = " + trace)).start();
    Path status =
        zesd.runFolder()
            .resolve("simulator/root/sys/bus/pci/devices/0000:08:00.0/power/runtime_status");

    Files.writeString(status, "suspended\n");
    zesd.awaitReading("ze1", "power_watts", "asleep");
    long before = calls(trace, "0000:08:00.0");
    zesd.letSamplesPass(12);
    assertThat(calls(trace, "0000:08:00.0")).isEqualTo(before);
    assertThat(zesd.telemetry("ze1").at("/health/state").asText()).isEqualTo("ok");

    Files.writeString(status, "active\n");
    eventually(() -> assertThat(zesd.number("ze1", "power_watts")).isPositive());
    assertThat(zesd.number("ze1", "energy_unmeasured_seconds")).isZero();
  }

  @Test
  void aLinkThatSlowsDownIsNoticedByTheSameProbe() throws IOException {
    Zesd zesd = simulate(node("arc")).start();
    assertThat(zesd.number("ze1", "pcie_lanes")).isEqualTo(8);

    zesd.setPcie("0000:08:00.0", "current_link_width", "2");

    eventually(() -> assertThat(zesd.number("ze1", "pcie_lanes")).isEqualTo(2));
  }

  @Test
  void anIdleCardIsLeftAloneWithoutTurningStale() throws IOException {
    Path trace = folder.resolve("trace");
    Zesd zesd =
        simulate(
                node("arc", "trace = " + trace, "[device 0000:08:00.0]", "load = 0"),
                "--idle-interval",
                "60s")
            .start();
    eventually(
        () ->
            assertThat(zesd.json("/v1/energy?device=ze1").get("resolution_seconds").asInt())
                .isEqualTo(60));
    zesd.letSamplesPass(2);

    long idle = calls(trace, "0000:08:00.0");
    long busy = calls(trace, "0000:03:00.0");
    zesd.letSamplesPass(12);

    assertThat(calls(trace, "0000:08:00.0")).isEqualTo(idle);
    assertThat(calls(trace, "0000:03:00.0")).isGreaterThan(busy);
    zesd.awaitNumber("ze1", "power_watts", 35);
  }

  @Test
  void oneNumberTheHistoryAndTheStream() {
    Zesd zesd =
        simulate(node("aurora", "[device *]", "load = 1", "memory_used_bytes = 4096")).start();

    assertThat(zesd.text("/v1/devices/ze0.1/telemetry/memory_used_bytes")).isEqualTo("2048\n");
    assertThat(zesd.refusal("/v1/devices/ze0/telemetry/colour", 404)).contains("colour");
    eventually(() -> assertThat(zesd.json("/v1/history").get("times")).hasSizeGreaterThan(2));
    JsonNode history = zesd.json("/v1/history");
    assertThat(history.at("/devices/5/tiles/1/memory_used_bytes"))
        .hasSameSizeAs(history.get("times"))
        .contains(JSON.valueToTree(2048));
    List<JsonNode> events =
        Run.of("sh", "-c", "curl -sN \"$0\" | head -n 6", zesd.url() + "/v1/stream")
            .output()
            .lines()
            .filter(line -> !line.isEmpty())
            .map(line -> parse(line.replaceFirst("^data: ", "")))
            .toList();
    assertThat(events.stream().map(event -> event.get("sampled_at")))
        .hasSize(3)
        .doesNotHaveDuplicates();
    assertThat(events.get(2).get("devices")).hasSize(6);
  }

  @Test
  void requestsThatWaitForASampleHoldNoThread() {
    Zesd zesd = simulate(node("aurora"), "--interval", "6s").start();
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(zesd.url() + "/v1/energy?at=now")).build();
    zesd.awaitNextSample();

    List<CompletableFuture<HttpResponse<String>>> waiting =
        Stream.generate(() -> client.sendAsync(request, HttpResponse.BodyHandlers.ofString()))
            .limit(100)
            .toList();

    assertThat(zesd.text("/healthz")).isEqualTo("ok\n");
    assertThat(waiting).noneMatch(CompletableFuture::isDone);
    assertThat(waiting).allMatch(reply -> reply.join().statusCode() == 200);
    assertThat(zesd.refusal("/v1/energy?at=" + Instant.now().plusSeconds(60), 400))
        .contains("future");
    assertThat(zesd.refusal("/v1/energy?at=" + Instant.now().minusSeconds(600), 410))
        .contains("before the history");
    assertThat(zesd.refusal("/v1/energy?at=noon", 400)).contains("noon");
  }

  @Test
  void energyIsSelectedAsAJobSeesIt() {
    Zesd zesd = shared("aurora");

    JsonNode devices =
        zesd.json("/v1/energy?visible=renderD132,renderD133&hierarchy=flat&mask=0,1,3")
            .get("devices");

    assertThat(column(devices, "id")).containsExactly("ze4", "ze5");
    assertThat(column(devices, "whole")).containsExactly("true", "false");
    assertThat(column(devices.at("/1/tiles"), "id")).containsExactly("ze5.1");
  }
}
