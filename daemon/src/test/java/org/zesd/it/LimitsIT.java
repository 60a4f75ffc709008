package org.zesd.it;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Crowds, stalled readers and malformed requests. */
@Timeout(180)
@Order(Scenario.EARLY)
@Execution(ExecutionMode.SAME_THREAD) // Each takes both cores, and thousands of descriptors.
class LimitsIT extends Scenario {
  private static final String CLOSE = "Connection: close\r\n";
  private static final String PADDING = "X-Padding: " + "x".repeat(7000) + "\r\n";

  private Zesd zesd;

  private SocketAddress socket() {
    return UnixDomainSocketAddress.of(zesd.socket());
  }

  private SocketAddress tcp() {
    return new InetSocketAddress(
        InetAddress.getLoopbackAddress(), URI.create(zesd.url()).getPort());
  }

  private Crowd crowd(SocketAddress address, int count, IntFunction<String> request)
      throws IOException {
    return closeLater(new Crowd(address, count, request));
  }

  private String ask(SocketAddress address, String request) throws IOException {
    try (Crowd one = new Crowd(address, 1, i -> request)) {
      return one.reply();
    }
  }

  private void assertScrapeWorks(SocketAddress address) throws IOException {
    long began = System.nanoTime();
    assertThat(ask(address, Crowd.get("/metrics", CLOSE))).contains("200 OK", "ze_device_up");
    assertThat(Duration.ofNanos(System.nanoTime() - began)).isLessThan(Duration.ofSeconds(5));
  }

  private void assertQuietLog() {
    assertThat(zesd.process().isAlive()).as(zesd.log()).isTrue();
    // On a busy machine a card can be late, which is an event and no fault of the server's.
    assertThat(zesd.log().replaceAll("(?m)^WARN ze[0-9]+ is now .*", ""))
        .doesNotContain("WARN", "ERROR", "Exception");
  }

  @Test
  void aThousandClientsAllSucceedAndMoreAreToldTheLimit() throws IOException {
    zesd = simulate(node("aurora"), "--interval", "1s").start();

    for (String path :
        List.of("/v1/topology.xml", "/v1/energy?at=now", "/v1/placement?ranks=96&rank=5")) {
      try (Crowd crowd = new Crowd(socket(), 1000, i -> Crowd.get(path))) {
        assertThat(crowd.statuses()).as(path).containsOnly("200");
      }
      eventually(() -> assertThat(descriptors()).isLessThan(200));
    }
    List<String> streams = crowd(tcp(), 1030, i -> Crowd.get("/v1/stream")).statuses();
    assertThat(Collections.frequency(streams, "200")).isEqualTo(1024);
    assertThat(ask(tcp(), Crowd.get("/v1/stream", CLOSE)))
        .contains("503", "Retry-After", "problem+json", "too many event streams");
    assertScrapeWorks(tcp());

    try (Crowd rest = new Crowd(tcp(), 260, i -> Crowd.get("/healthz"))) {
      assertThat(rest.statuses()).contains("200", "503");
      assertScrapeWorks(socket());
    }
    eventually(() -> assertScrapeWorks(tcp()));
    assertQuietLog();
  }

  private int descriptors() {
    return Path.of("/proc/" + zesd.process().pid() + "/fd").toFile().list().length;
  }

  @Test
  void aUserWhoTakesAllTheyCanStarvesNobodyElse() throws IOException {
    List<String> nobody = asNobody();
    zesd = simulate(node("aurora")).start();
    Path classes = Files.createDirectories(folder.resolve("classes/org/zesd/it"));
    Files.write(
        classes.resolve("Crowd.class"),
        Crowd.class.getResourceAsStream("Crowd.class").readAllBytes());
    Run.of("chmod", "-R", "a+rX", folder.resolve("classes").toString()).output();
    Path log = folder.resolve("crowd.log");
    Process crowd =
        Run.of(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                folder.resolve("classes").toString(),
                Crowd.class.getName())
            .args(zesd.socket().toString(), "1280", "/v1/placement?ranks=208")
            .under(nobody)
            .start(log);
    closeLater(crowd::destroyForcibly);
    eventually(() -> assertThat(log).content().contains("holding 1280"));

    assertScrapeWorks(tcp());
    assertScrapeWorks(socket());
    assertThat(zesd.client("mark").output()).contains("energy_joules");
    assertThat(zesd.curl("/healthz").under(List.of("setpriv", "--reuid=4711")).output())
        .isEqualTo("ok\n");
    eventually(
        () ->
            assertThat(zesd.curl("/healthz").under(nobody).finish().out())
                .contains("503", "too many connections", "1280"));

    crowd.destroy();
    eventually(
        () -> assertThat(zesd.curl("/healthz").under(nobody).finish().out()).isEqualTo("ok\n"));
    assertQuietLog();
  }

  @Test
  void stalledClientsExhaustNeitherMemoryNorPatience() throws IOException {
    zesd = simulate(node("aurora"), "--interval", "100ms", "--metrics", "full").start();
    Crowd silent = crowd(socket(), 1, i -> "GET /healthz HT");
    long began = System.nanoTime();
    List<String> paths =
        List.of("/v1/topology.xml?visible=", "/v1/topology?visible=", "/v1/devices?visible=");
    IntFunction<String> greedy =
        i ->
            (Crowd.get(
                        paths.get(i % 3)
                            + "ze"
                            + i / 3 % 6
                            + ",ze"
                            + i / 18 % 6
                            + ",ze"
                            + i / 108 % 6)
                    + Crowd.get(i % 2 == 0 ? "/v1/history" : "/metrics")
                    + Crowd.get("/v1/placement?ranks=" + (208 - i % 100)))
                .repeat(4);

    crowd(socket(), 1000, greedy);
    assertScrapeWorks(tcp());
    crowd(socket(), 200, i -> Crowd.get("/v1/stream"));
    eventually(
        () ->
            assertThat(
                    ask(socket(), Crowd.get("/v1/topology.xml?visible=ze0,ze1,ze2,ze3,ze4", CLOSE)))
                .contains("too many bytes of unread replies"));
    crowd(tcp(), 1000, i -> "GET /healthz HTTP/1.1\r\n" + PADDING);
    eventually(
        () ->
            assertThat(ask(tcp(), Crowd.get("/healthz", PADDING, CLOSE))).doesNotContain("200 OK"));

    zesd.awaitNextSample();
    assertScrapeWorks(tcp());
    assertThat(silent.reply()).doesNotContain("200 OK");
    assertThat(Duration.ofNanos(System.nanoTime() - began).toSeconds()).isBetween(29L, 60L);
    eventually(
        () ->
            assertThat(ask(socket(), Crowd.get("/v1/topology.xml", CLOSE)))
                .startsWith("HTTP/1.1 200"));
    assertQuietLog();
  }

  @Test
  void stalledStreamsOfALargeNodeCostOnlyThemselves() throws IOException {
    String[] moreCards =
        IntStream.range(2, 56)
            .mapToObj(
                domain -> "[device %04x:18:00.0]\ndevice_id = 0x0bd6\ntiles = 2".formatted(domain))
            .toArray(String[]::new);
    zesd =
        simulate(
                new NodeFile(folder.resolve("test.node"), "include = aurora\nhost = none")
                    .set(moreCards))
            .start();
    assertThat(zesd.devices()).hasSize(60);

    // Each wave stalls in another event.
    for (int wave = 0; wave < 40; wave++) {
      assertThat(crowd(socket(), 10, i -> Crowd.get("/v1/stream")).statuses()).containsOnly("200");
      zesd.awaitNextSample();
    }

    assertScrapeWorks(socket());
    assertThat(zesd.curl("/v1/stream", "--max-time", "2").finish().out().lines())
        .filteredOn(line -> line.startsWith("data:"))
        .hasSizeGreaterThan(1);
    assertQuietLog();
  }

  @Test
  void theShortestRequestWorksOnBothListeners() throws IOException {
    zesd = shared("arc");

    for (SocketAddress address : List.of(socket(), tcp())) {
      assertThat(ask(address, "GET /v1/devices HTTP/1.0\r\n\r\n")).contains("200 OK", "ze0");
    }
  }

  @Test
  void onlySoManyRequestsWaitForASample() throws IOException {
    zesd = simulate(node("aurora"), "--interval", "60s").start();

    crowd(socket(), 1024, i -> Crowd.get("/v1/energy?at=now"));

    eventually(
        () ->
            assertThat(zesd.curl("/v1/energy?at=now", "--max-time", "2").finish().out())
                .contains("too many requests that wait"));
    assertThat(zesd.curl("/v1/energy").output()).contains("energy_joules");
  }

  @Test
  void malformedRequestsGetAProblemDocumentAndNoLogLine() throws IOException {
    zesd = simulate(node("arc")).start();
    String tail = "\r\nHost: localhost\r\n" + CLOSE + "\r\n";
    Map<String, Integer> requests =
        Map.ofEntries(
            entry(Crowd.get("/v1/devices/%zz", CLOSE), 400),
            entry(Crowd.get("/v1/devices/%ff", CLOSE), 400),
            entry(Crowd.get("/v1/devices/%00", CLOSE), 400),
            entry(Crowd.get("/v1/devices/%25", CLOSE), 404),
            entry(Crowd.get("/v1/devices?visible=%", CLOSE), 400),
            entry(Crowd.get("/v1/devices?visible=%ff", CLOSE), 400),
            entry(Crowd.get("/v1/devices?%zz=1", CLOSE), 400),
            entry(Crowd.get("/v1/devices/a%2Fb", CLOSE), 404),
            entry(Crowd.get("/assets/..%2Fmetrics", CLOSE), 404),
            entry(Crowd.get("/v1/%2e%2e/metrics", CLOSE), 400),
            entry(Crowd.get("/../metrics", CLOSE), 400),
            entry(Crowd.get("//metrics", CLOSE), 400),
            entry(Crowd.get("/WEB-INF/x", CLOSE), 404),
            entry(Crowd.get("/" + "x".repeat(9000), CLOSE), 414),
            entry(Crowd.get("/metrics?" + "x".repeat(5000), CLOSE), 414),
            entry(Crowd.get("/metrics?" + "a=1&".repeat(60), CLOSE), 414),
            entry(Crowd.get("/metrics", PADDING, PADDING), 431),
            entry(Crowd.get("/metrics", "a: b\r\n".repeat(50)), 431),
            entry(Crowd.get("/metrics", "no colon\r\n"), 400),
            entry(Crowd.get("/metrics", "Host: twice\r\n"), 400),
            entry(Crowd.get("/metrics", "Content-Length: -1\r\n"), 400),
            entry(Crowd.get("/metrics", "Content-Length: 9\r\n"), 413),
            entry(Crowd.get("/metrics", "Transfer-Encoding: odd\r\n"), 400),
            entry(Crowd.get("/metrics", "Expect: wonders\r\n", CLOSE), 417),
            entry(
                Crowd.get(
                    "/v1/stream",
                    "Connection: Upgrade\r\nUpgrade: websocket\r\n",
                    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"),
                400),
            entry("GET /metrics HTTP/1.1\r\n\r\n", 400),
            entry("GET /metrics HTTP/1.1\r\nHost: a b:c\r\n\r\n", 400),
            entry("GET /metrics HTTP/9.9" + tail, 400),
            entry("GET /metrics\r\n\r\n", 400),
            entry("GET * HTTP/1.1" + tail, 400),
            entry("BREW /metrics HTTP/1.1" + tail, 405),
            entry("TRACE /metrics HTTP/1.1" + tail, 405),
            entry("OPTIONS * HTTP/1.1" + tail, 405),
            entry("\26\3\1\2\0\1\0", 400));
    String before = zesd.log();

    SoftAssertions each = new SoftAssertions();
    for (SocketAddress address : List.of(socket(), tcp())) {
      for (Map.Entry<String, Integer> request : requests.entrySet()) {
        each.assertThat(ask(address, request.getKey()))
            .as("%.90s", request.getKey())
            .contains(
                " " + request.getValue() + " ",
                "application/problem+json",
                "\"status\":" + request.getValue());
      }
    }
    each.assertThat(zesd.log()).isEqualTo(before);
    each.assertAll();
  }
}
