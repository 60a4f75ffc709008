package org.zesd.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Neither process grows under steady use. {@code -Dzesd.soak.minutes=N} sets the length.
 *
 * <p>The run has twelve equal windows. One probe lives through the first six, so that a leak in it
 * adds up. In the next five it is replaced again and again, and the last is calm.
 */
@Order(Scenario.EARLY)
class SoakIT extends Scenario {
  private static final Duration WINDOW =
      Duration.ofMinutes(Long.getLong("zesd.soak.minutes", 2)).dividedBy(12);
  private static final long REDISCOVERIES_PER_WINDOW = Math.max(1, WINDOW.toSeconds() / 20);
  private static final List<String> ROUTES =
      List.of(
          "/healthz",
          "/v1/devices",
          "/v1/telemetry",
          "/v1/devices/ze0.1/telemetry",
          "/v1/energy",
          "/v1/history",
          "/v1/fabric",
          "/v1/topology",
          "/v1/topology.xml",
          "/v1/placement?ranks=12");

  private static final int ROUNDS_OF_A_JOB = 4;

  private Zesd zesd;
  private NodeFile node;
  private Path jobs;
  private Events steady;
  private final List<ProcessHandle> replaced = new ArrayList<>();
  private int rounds;

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS) // The length is a property, and each step has a limit.
  void memoryDescriptorsAndThreadsStayFlat() throws IOException {
    node = node("aurora");
    jobs = Files.createDirectory(folder.resolve("jobs"));
    zesd =
        simulate(node, "--interval", "100ms", "--metrics", "full", "--jobs-dir", jobs.toString())
            .withCore();
    zesd.start();
    steady = closeLater(new Events(zesd));
    rediscover(); // So that the early figures include the code that this loads.
    ProcessHandle lasting = probe();

    load(WINDOW.multipliedBy(3));
    Window early = load(WINDOW);
    load(WINDOW);
    Window middle = load(WINDOW);
    assertThat(probe()).as("the probe of the first half").isEqualTo(lasting);
    for (int i = 0; i < 5 * REDISCOVERIES_PER_WINDOW; i++) {
      long start = System.nanoTime();
      rediscover();
      load(WINDOW.dividedBy(REDISCOVERIES_PER_WINDOW).minusNanos(System.nanoTime() - start));
    }
    Window late = load(WINDOW);

    System.out.printf(
        "soak of %d minutes: %d rounds, %d rediscoveries%n"
            + "server, early: %s%nserver, middle: %s%nserver, late: %s%n"
            + "probe, early: %s%nthe same probe, middle: %s%nthe last probe, late: %s%n",
        WINDOW.multipliedBy(12).toMinutes(),
        rounds,
        replaced.size(),
        early.server(),
        middle.server(),
        late.server(),
        early.probe(),
        middle.probe(),
        late.probe());
    SoftAssertions all = new SoftAssertions();
    assertFlat(all, "the server", early.server(), late.server(), 8192, 3);
    assertFlat(all, "the lasting probe", early.probe(), middle.probe(), 3072, 0);
    assertFlat(all, "the last probe", early.probe(), late.probe(), 3072, 0);
    all.assertThat(replaced).as("replaced probes").noneMatch(ProcessHandle::isAlive);
    all.assertThat(zesd.process().descendants()).containsExactly(probe());
    all.assertAll();
  }

  /** The server's slack is for its pools, and is less than one for each rediscovery. */
  private static void assertFlat(
      SoftAssertions all, String who, Use early, Use late, long slackKib, long slack) {
    all.assertThat(late.anonymousKib())
        .as("anonymous KiB of %s", who)
        .isLessThanOrEqualTo(early.anonymousKib() + slackKib);
    all.assertThat(late.descriptors())
        .as("descriptors of %s", who)
        .isLessThanOrEqualTo(early.descriptors() + slack);
    all.assertThat(late.threads())
        .as("threads of %s", who)
        .isLessThanOrEqualTo(early.threads() + slack);
  }

  private ProcessHandle probe() {
    return ProcessHandle.of(zesd.status().get("probe_pid").asLong()).orElseThrow();
  }

  private void rediscover() {
    ProcessHandle old = probe();
    Run.of("sh", "-c", "kill -HUP " + zesd.process().pid()).output();
    eventually(
        () -> {
          JsonNode pid = zesd.status().get("probe_pid");
          assertThat(pid.asLong()).as(zesd.log()).isPositive().isNotEqualTo(old.pid());
        });
    zesd.awaitNextSample();
    eventually(() -> assertThat(zesd.telemetry("ze5").get("power_watts").isNumber()).isTrue());
    replaced.add(old);
  }

  private Window load(Duration length) throws IOException {
    long end = System.nanoTime() + length.toNanos();
    long probe = probe().pid();
    List<Use> ofServer = new ArrayList<>();
    List<Use> ofProbe = new ArrayList<>();
    do {
      round();
      ofServer.add(Use.of(zesd.process().pid()));
      ofProbe.add(Use.of(probe));
    } while (System.nanoTime() - end < 0);
    return new Window(Use.least(ofServer), Use.least(ofProbe));
  }

  /** Three samples long: a scrape, a stream that comes and goes, another route and a refusal. */
  private void round() throws IOException {
    try (Events passing = new Events(zesd)) {
      passing.next();
      assertThat(zesd.text("/metrics")).contains("ze5");
      assertThat(zesd.text(ROUTES.get(rounds++ % ROUTES.size()))).isNotEmpty();
      zesd.refusal("/v1/devices/none" + rounds, 404);
      if (rounds % ROUTES.size() == 0) {
        assertThat(zesd.curl("/v1/devices/ze3/processes", "--fail").output()).contains("processes");
      }
    }
    if (rounds % ROUNDS_OF_A_JOB == 0) {
      runAJob();
    }
    for (int i = 0; i < 3; i++) {
      steady.next();
    }
  }

  /**
   * Each has an id, a launch and an event of its own, so that whatever is kept by those adds up.
   */
  private void runAJob() throws IOException {
    Path job = Files.writeString(jobs.resolve("job" + rounds), "ze0\nze1.1\n");
    node.set("[device 0000:18:00.0]", "ras_correctable = " + rounds);
    String mark = zesd.text("/v1/mark");
    String rank =
        "/v1/rank?MPI_LOCALNRANKS=2&ZE_AFFINITY_MASK=0,1&launcher="
            + rounds
            + "&MPI_LOCALRANKID=[0-1]";
    assertThat(zesd.curl(rank, "--fail", "--parallel", "--parallel-immediate").output())
        .contains("ze0.0", "ze0.1");
    assertThat(zesd.curl("/v1/jobs/job" + rounds, "--fail").output()).contains("ze1.1");
    assertThat(zesd.text("/v1/jobs")).contains("job" + rounds);
    assertThat(zesd.curl("/v1/report", "--fail", "--data-binary", mark).output()).contains("ze5");
    assertThat(zesd.json("/v1/events").get("events")).isNotEmpty();
    Files.delete(job);
  }

  private record Window(Use server, Use probe) {}

  /**
   * What a process holds.
   *
   * @param anonymousKib the part of the PSS that does not move when other JVMs map the same files
   */
  private record Use(long pssKib, long anonymousKib, long descriptors, long threads) {
    static Use of(long pid) throws IOException {
      Path process = Path.of("/proc/" + pid);
      List<String> memory = Files.readAllLines(process.resolve("smaps_rollup"));
      return new Use(
          kib(memory, "Pss:"),
          kib(memory, "Anonymous:"),
          entries(process.resolve("fd")),
          entries(process.resolve("task")));
    }

    /** A leak raises the floor; garbage and requests in flight raise only the peaks. */
    static Use least(List<Use> uses) {
      return new Use(
          least(uses, Use::pssKib),
          least(uses, Use::anonymousKib),
          least(uses, Use::descriptors),
          least(uses, Use::threads));
    }

    private static long least(List<Use> uses, ToLongFunction<Use> figure) {
      return uses.stream().mapToLong(figure).min().orElseThrow();
    }

    private static long kib(List<String> lines, String name) {
      String line = lines.stream().filter(each -> each.startsWith(name)).findFirst().orElseThrow();
      return Long.parseLong(line.replaceAll("[^0-9]", ""));
    }

    private static long entries(Path folder) throws IOException {
      try (Stream<Path> entries = Files.list(folder)) {
        return entries.count();
      }
    }
  }

  /** A subscriber to {@code /v1/stream}, on a connection of its own. */
  private static final class Events implements AutoCloseable {
    private final Socket socket;
    private final BufferedReader lines;

    Events(Zesd zesd) throws IOException {
      URI url = URI.create(zesd.url());
      socket = new Socket(url.getHost(), url.getPort());
      socket.setSoTimeout(30_000);
      // HTTP/1.0 has no chunks, whose sizes would stand between the lines.
      String request = "GET /v1/stream HTTP/1.0\r\nHost: " + url.getAuthority() + "\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));
      lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      assertThat(lines.readLine()).contains(" 200 ");
    }

    void next() throws IOException {
      String line;
      do {
        line = lines.readLine();
        assertThat(line).as("the stream's next line").isNotNull();
      } while (!line.startsWith("data: "));
    }

    @Override
    public void close() throws IOException {
      socket.close();
    }
  }
}
