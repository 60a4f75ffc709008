package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The routes, the socket and the published file, over simulated nodes. */
class ServingIT extends Scenario {
  private static final List<String> ROUTES =
      List.of(
          "/v1/devices",
          "/v1/devices/ze0.1",
          "/v1/telemetry",
          "/v1/devices/ze0/telemetry",
          "/v1/fabric",
          "/v1/status",
          "/v1/topology.xml",
          "/metrics",
          "/healthz",
          "/readyz");

  @Test
  void lstopoLoadsTheFileAndShowsTheTiles() {
    Zesd zesd = shared("aurora");

    Run.Result lstopo =
        Run.of("lstopo-no-graphics", "-i", zesd.xml().toString(), "--only", "osdev").finish();

    assertThat(lstopo.succeeded().out())
        .contains("CoProc(LevelZero) \"ze0.1\"", "\"ze5.1\"", "hsn7");
    assertThat(lstopo.err()).isEmpty();
    assertThat(zesd.xml()).hasContent(zesd.text("/v1/topology.xml"));
  }

  @Test
  void devicesAreGraftedIntoWhatLstopoFindsHere() {
    Zesd zesd = simulate(node("aurora", "host = none")).start();

    assertThat(Run.of("lstopo-no-graphics", "-i", zesd.xml().toString()).output())
        .contains("\"ze0.1\"");
    assertThat(Run.of("hwloc-calc", "-i", zesd.xml().toString(), "all").output())
        .isEqualTo(Run.of("hwloc-calc", "--disallowed", "all").output());
  }

  @Test
  void nobodyReadsEverythingThroughTheSocket() {
    Zesd zesd = zesd("--simulate", "aurora");
    zesd.under(List.of("sh", "-c", "umask 077; exec \"$@\"", "sh")).start();

    for (String route : ROUTES) {
      assertThat(zesd.curl(route, "--fail").under(asNobody()).output()).as(route).isNotEmpty();
    }
    assertThat(Run.of("cat", zesd.xml().toString()).under(asNobody()).output()).contains("ze0.1");
    assertThat(zesd.client("devices").under(asNobody()).output())
        .containsPattern(
            "ze3 +0001:18:00.0 +Intel\\(R\\) Data Center GPU Max 1550 +2 +128.0 GiB +up")
        .contains("simulated");
  }

  @Test
  void readingsFollowTheNode() {
    NodeFile node = node("aurora", "[device *]", "load = 0");
    Zesd zesd = simulate(node).start();
    eventually(
        () -> assertThat(zesd.number("ze1", "power_watts")).isCloseTo(280, withinPercentage(1)));

    node.set("[device 0000:42:00.0]", "load = 1", "memory_used_bytes = 4294967296");

    eventually(
        () -> assertThat(zesd.number("ze1", "power_watts")).isCloseTo(500, withinPercentage(1)));
    assertThat(zesd.number("ze1", "memory_used_bytes")).isEqualTo(0x1p32);
    assertThat(
            zesd.number("ze1.0", "memory_used_bytes") + zesd.number("ze1.1", "memory_used_bytes"))
        .isEqualTo(0x1p32);
    assertThat(zesd.telemetry("ze1.1").get("device_id").asText()).isEqualTo("ze1");
  }

  @Test
  void theFabricHasEachLinkOnce() {
    JsonNode fabric = shared("aurora").json("/v1/fabric");

    assertThat(fabric.get("ports")).hasSize(96);
    assertThat(fabric.get("links")).hasSize(30);
    assertThat(fabric.at("/links/0"))
        .isEqualTo(
            parse(
                "{\"a\":\"ze0.0\",\"b\":\"ze1.1\",\"status\":\"healthy\",\"in_doubt\":false,\"ports\":1,\"bandwidth_bytes_per_second\":26562500000}"));
  }

  @Test
  void discreteCardsComeFirstAndAnIntegratedOneHasReasonsForItsGaps() {
    Zesd zesd = shared("arc");

    assertThat(column(zesd.devices(), "bdf"))
        .containsExactly("0000:03:00.0", "0000:08:00.0", "0000:00:02.0");
    assertThat(zesd.reading("ze2", "energy_joules")).isEqualTo("unsupported");
    assertThat(zesd.reading("ze2", "memory_used_bytes")).isEqualTo("unsupported");
    assertThat(zesd.scrape().values("ze_energy_joules_total")).hasSize(2);
  }

  @Test
  void theDevicesOfASecondDriverAreListed() {
    JsonNode devices = shared("laptop").devices();

    assertThat(column(devices, "type")).containsExactly("gpu", "npu");
    assertThat(devices.at("/1/bdf").isNull()).isTrue();
  }

  @Test
  void aFailedReadHasItsReasonAndIsTriedAgain() {
    NodeFile node =
        node("aurora", "[faults]", "zesMemoryGetState 0000:18:00.0 = INSUFFICIENT_PERMISSIONS");
    Zesd zesd = simulate(node).start();
    assertThat(zesd.reading("ze0", "memory_used_bytes")).isEqualTo("forbidden");
    eventually(() -> assertThat(zesd.scrape().values("ze_memory_used_bytes")).hasSize(5));

    node.set();

    eventually(() -> assertThat(zesd.number("ze0", "memory_used_bytes")).isPositive());
  }

  @Test
  void aProbeThatCrashesIsReplacedAndTheEnergyGoesOn() {
    NodeFile node = node("aurora");
    Zesd zesd = simulate(node).start();
    zesd.awaitWarmUp();
    double before = zesd.number("ze0", "energy_joules");

    node.set("[faults]", "zesMemoryGetState 0000:18:00.0 = crash_once");

    eventually(() -> assertThat(zesd.status().get("probe_restarts").asInt()).isEqualTo(1));
    eventually(() -> assertThat(zesd.number("ze0", "energy_joules")).isGreaterThan(before + 500));
    assertThat(zesd.scrape().values("zesd_probe_restarts_total")).containsExactly(1.0);
  }

  @Test
  void aHungDeviceGoesStaleAlone() {
    NodeFile node = node("aurora");
    Zesd zesd = simulate(node).start();

    node.set("[faults]", "zesMemoryGetState 0000:18:00.0 = hang");

    eventually(() -> assertThat(zesd.reading("ze0", "power_watts")).isEqualTo("stale"));
    eventually(() -> assertThat(zesd.scrape().values("ze_power_watts")).hasSize(5));
  }

  @Test
  void speaksHttpProperly() {
    Zesd zesd = shared("aurora");
    HttpResponse<String> xml = zesd.get("/v1/topology.xml");
    String etag = xml.headers().firstValue("ETag").orElseThrow();

    assertThat(zesd.get("/v1/topology.xml", "If-None-Match", etag).statusCode()).isEqualTo(304);
    assertThat(zesd.curl("/v1/topology.xml", "--compressed", "-i").output())
        .contains("Content-Encoding: gzip")
        .endsWith(xml.body());
    assertThat(zesd.curl("/v1/topology.xml", "-I").output())
        .contains("Content-Length: " + xml.body().length())
        .endsWith("\r\n\r\n");
    assertThat(zesd.curl("/metrics", "-i", "-X", "POST").output())
        .contains("405", "Allow: GET, HEAD");
    assertThat(zesd.refusal("/v1/devices/ze9", 404)).contains("ze9");
    assertThat(zesd.refusal("/v2", 404)).contains("/v2");
    assertThat(parse(Run.of(LAUNCHER, "devices", "--json", "--url", zesd.url()).output()))
        .isEqualTo(zesd.json("/v1/devices"));
  }

  @Test
  void theFileIsMarkedAsSimulatedComesBackIfRemovedAndEndsWithTheSimulation() throws IOException {
    Zesd zesd = simulate(node("aurora")).start();
    Files.delete(zesd.xml());
    eventually(() -> assertThat(zesd.xml()).content().contains("ZesdSimulated"));
    zesd.close();

    Path bin = Files.createDirectory(folder.resolve("bin"));
    chmod(Files.writeString(bin.resolve("lstopo-no-graphics"), "#!/bin/sh\nexit 3\n"), "rwxr-xr-x");
    Zesd real = zesd().env("PATH", bin + ":" + System.getenv("PATH")).start();
    assertThat(real.refusal("/v1/topology.xml", 503)).contains("exited with 3");
    assertThat(real.xml()).doesNotExist();

    Files.delete(bin.resolve("lstopo-no-graphics"));
    eventually(() -> assertThat(real.xml()).content().doesNotContain("ZesdSimulated"));
  }

  @Test
  void aFlagWinsOverAVariableAndAFailedWriteIsAFailure() {
    Zesd zesd = shared("laptop");
    Run devices =
        zesd.client("devices", "--socket", zesd.socket().toString()).env("ZESD_URL", "unusable");
    assertThat(devices.output()).contains("ze1");
    assertThat(
            devices
                .under(List.of("sh", "-c", "exec \"$@\" >/dev/full", "sh"))
                .finish()
                .oneLineError(1))
        .contains("cannot write");
  }
}
