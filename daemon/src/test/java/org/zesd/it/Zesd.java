package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A daemon, started through the built launcher as a user would start it. */
final class Zesd implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final Pattern ADDRESS = Pattern.compile("serves \\S+(?: and (http\\S+))?\n");

  /** A start keeps a core busy. With more at once, the daemons that run would miss their ticks. */
  private static final Semaphore STARTS =
      new Semaphore(Runtime.getRuntime().availableProcessors(), true);

  private final Path folder;
  private final List<String> flags = new ArrayList<>();
  private final List<String> wrapper = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private String launcher = Scenario.LAUNCHER;
  private Path log;
  private Process process;
  private String url;

  Zesd(Path folder, String... more) {
    this.folder = folder;
    env("ZESD_RUN_DIR", runFolder())
        .env("ZESD_LISTEN", "127.0.0.1:0")
        .env("ZESD_INTERVAL", "200ms");
    flags(more);
  }

  Zesd flags(String... more) {
    flags.addAll(List.of(more));
    return this;
  }

  Zesd env(String name, Object value) {
    environment.put(name, value.toString());
    return this;
  }

  /** Has it ask the core API for the ordinals, as it does by default. That takes one more JVM. */
  Zesd withCore() {
    return env("ZESD_DISABLE", "");
  }

  Zesd under(List<String> words) {
    wrapper.addAll(words);
    return this;
  }

  Zesd launcher(String path) {
    launcher = path;
    return this;
  }

  Run command() {
    Run run = Run.of(launcher, "serve").args(flags.toArray(String[]::new)).under(wrapper);
    // Under nohup the tests would pass on an ignored SIGHUP.
    run.under(List.of("/usr/bin/env", "--default-signal=HUP"));
    environment.forEach(run::env);
    return run;
  }

  /** Starts it, or starts it again, and waits until it is ready. */
  Zesd start() {
    launch();
    Scenario.eventually(() -> assertThat(get("/readyz").statusCode()).isEqualTo(200));
    putAheadOfStartingPrograms();
    return this;
  }

  /** Or other tests' JVMs make its samples late, and so its readings stale. It takes root. */
  private void putAheadOfStartingPrograms() {
    String[] threads =
        Stream.concat(Stream.of(process.toHandle()), process.descendants())
            .map(each -> new File("/proc/" + each.pid() + "/task").list())
            .filter(Objects::nonNull)
            .flatMap(Stream::of)
            .toArray(String[]::new);
    Run.of("renice", "--priority", "-8", "--pid").args(threads).finish();
  }

  /** Starts it and waits until it serves. */
  Zesd launch() {
    log = folder.resolve("zesd-" + System.nanoTime() + ".log");
    // A restart does not queue, since a client may be waiting for it, and not for ever.
    int permits = process == null ? 1 : 0;
    if (permits > 0) {
      STARTS.acquireUninterruptibly();
    }
    try {
      process = command().start(log);
      Scenario.eventually(
          () -> assertThat(!process.isAlive() || ADDRESS.matcher(log()).find()).as(log()).isTrue());
    } finally {
      STARTS.release(permits);
    }
    Matcher address = ADDRESS.matcher(log());
    assertThat(address.find()).as(log()).isTrue();
    url = address.group(1);
    return this;
  }

  Process process() {
    return process;
  }

  String url() {
    return url;
  }

  Path runFolder() {
    return folder.resolve("run");
  }

  Path socket() {
    return runFolder().resolve("zesd.sock");
  }

  /** Where it is unless a flag says otherwise. */
  Path jobLog() {
    return runFolder().resolve("jobs.jsonl");
  }

  /** Waits until a job log has that many lines. */
  static List<JsonNode> awaitLines(Path log, int count) throws IOException {
    Scenario.eventually(() -> assertThat(log).content().hasLineCount(count));
    return Files.readAllLines(log).stream().map(Scenario::parse).toList();
  }

  Path xml() {
    return runFolder().resolve("topology.xml");
  }

  String log() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A client command, pointed at this daemon. */
  Run client(String... arguments) {
    return Run.of(launcher).args(arguments).env("ZESD_SOCKET", socket());
  }

  Run curl(String path, String... options) {
    return Run.of("curl", "-sS", "--unix-socket", socket().toString())
        .args(options)
        .args("http://localhost" + path);
  }

  HttpResponse<String> get(String path, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path)).timeout(Duration.ofSeconds(30));
    try {
      return HTTP.send(
          (headers.length == 0 ? request : request.headers(headers)).build(),
          HttpResponse.BodyHandlers.ofString());
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(path + " failed; the log has:\n" + log(), e);
    }
  }

  String text(String path) {
    HttpResponse<String> response = get(path);
    assertThat(response.statusCode()).as("%s: %s", path, response.body()).isEqualTo(200);
    return response.body();
  }

  JsonNode json(String path) {
    return Scenario.parse(text(path));
  }

  /** Asserts a problem document with that status, and returns its detail. */
  String refusal(String path, int status) {
    HttpResponse<String> response = get(path);
    assertThat(response.statusCode()).as("%s: %s", path, response.body()).isEqualTo(status);
    assertThat(response.headers().firstValue("Content-Type")).hasValue("application/problem+json");
    return Scenario.parse(response.body()).get("detail").asText();
  }

  JsonNode status() {
    return json("/v1/status");
  }

  List<String> problems() {
    return Scenario.column(status().get("problems"), "code");
  }

  JsonNode devices() {
    return json("/v1/devices").get("devices");
  }

  JsonNode telemetry(String id) {
    return json("/v1/devices/" + id + "/telemetry");
  }

  /** A reading's value, or the reason for its absence. */
  String reading(String id, String field) {
    return reading(telemetry(id), field);
  }

  static String reading(JsonNode telemetry, String field) {
    return (telemetry.get(field).isNull() ? telemetry.get("unavailable") : telemetry)
        .get(field)
        .asText();
  }

  /** On a busy machine a sample can be late, which is no fault in what is tested. */
  private JsonNode freshTelemetry(String id) {
    JsonNode telemetry = telemetry(id);
    for (int tries = 0; tries < 5 && telemetry.toString().contains("\"stale\""); tries++) {
      text("/v1/telemetry/fresh");
      telemetry = telemetry(id);
    }
    return telemetry;
  }

  double number(String id, String field) {
    JsonNode telemetry = freshTelemetry(id);
    assertThat(telemetry.get(field).isNumber()).as("%s of %s", field, telemetry).isTrue();
    return telemetry.get(field).asDouble();
  }

  void awaitReading(String id, String field, String valueOrReason) {
    Scenario.eventually(
        () -> assertThat(reading(id, field)).as("%s of %s", field, id).isEqualTo(valueOrReason));
  }

  void awaitNumber(String id, String field, double value) {
    Scenario.eventually(
        () ->
            assertThat(number(id, field))
                .as("%s of %s", field, id)
                .isCloseTo(value, withinPercentage(2)));
  }

  void awaitHealth(String id, String state, String... reasons) {
    Scenario.eventually(
        () ->
            assertThat(health(id))
                .isEqualTo(Stream.concat(Stream.of(state), Stream.of(reasons)).toList()));
  }

  /** The state, and then its reasons. */
  List<String> health(String id) {
    JsonNode health = telemetry(id).get("health");
    return Stream.concat(Stream.of(health.get("state")), health.get("reasons").valueStream())
        .map(JsonNode::asText)
        .toList();
  }

  /** The member of a group whose label has that value. */
  JsonNode part(String id, String group, String label, String value) {
    JsonNode members = freshTelemetry(id).get(group);
    return members
        .valueStream()
        .filter(part -> part.get(label).asText().equals(value))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + value + " in " + members));
  }

  /** The totals of one device at the newest sample. */
  JsonNode energy(String id) {
    return json("/v1/energy?device=" + id).at("/devices/0");
  }

  void signal(String name) {
    Run.of("kill", "-" + name, Long.toString(process.pid())).output();
  }

  /** The probe at work, once there is one. */
  ProcessHandle probe() {
    AtomicReference<ProcessHandle> probe = new AtomicReference<>();
    Scenario.eventually(
        () -> {
          JsonNode pid = status().get("probe_pid");
          assertThat(
                  pid.isNumber()
                      && ProcessHandle.of(pid.asLong())
                          .map(
                              found -> {
                                probe.set(found);
                                return true;
                              })
                          .orElse(false))
              .isTrue();
        });
    return probe.get();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  Scrape scrape() {
    return Scrape.parse(text("/metrics"));
  }

  /** Waits until each card has the readings that take two samples. */
  Zesd awaitWarmUp() {
    Scenario.eventually(
        () -> {
          for (JsonNode card : json("/v1/telemetry").get("devices")) {
            assertThat(List.of(reading(card, "power_watts"), reading(card, "utilization_ratio")))
                .doesNotContain("warming_up");
          }
        });
    return this;
  }

  /** Waits until every energy counter that answers has been read after this moment. */
  void awaitNextSample() {
    text("/v1/energy?at=now");
  }

  /** Waits until a card has used that much more, as a job must for its figure to be exact. */
  void awaitUse(String id, double joules) {
    double goal =
        json("/v1/energy?at=now&device=" + id).at("/devices/0/energy_joules").asDouble() + joules;
    Scenario.eventually(
        () -> assertThat(energy(id).get("energy_joules").asDouble()).isGreaterThan(goal));
  }

  /** Only for showing that something does not happen. For anything else, wait on a condition. */
  void letSamplesPass(int count) {
    Set<String> seen = new HashSet<>();
    Scenario.eventually(
        () -> {
          seen.add(json("/v1/telemetry").get("sampled_at").asText());
          assertThat(seen).hasSizeGreaterThan(count);
        });
  }

  /** How many requests it has answered on a route. */
  double answered(String route) {
    return scrape().values("zesd_http_requests_total", "route=" + route).stream()
        .mapToDouble(count -> count)
        .sum();
  }

  @Override
  public void close() {
    if (process != null) {
      process.destroy();
      try {
        process.onExit().orTimeout(10, TimeUnit.SECONDS).join();
      } finally {
        process.destroyForcibly();
      }
    }
  }

  /** Changes the link that a simulated card has now, and not the one that it could have. */
  void setPcie(String address, String file, String value) throws IOException {
    Path card = runFolder().resolve("simulator/root/sys/bus/pci/devices/" + address);
    Files.writeString(card.toRealPath().resolve("../../" + file), value + "\n");
  }
}
