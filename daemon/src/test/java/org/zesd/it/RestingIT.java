package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Readings that nobody wants are left unread, and a caller who wants one gets it fresh. */
@Order(Scenario.EARLY)
class RestingIT extends Scenario {
  private static final String PASSING = "/v1/devices/ze0/telemetry?details=false";

  private static JsonNode domain(JsonNode card, String name) {
    return card.get("power_domains")
        .valueStream()
        .filter(domain -> domain.get("domain").asText().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private Zesd startAndAwaitTheRest() {
    Zesd zesd =
        simulate(node("arc", "[device *]", "kernel_driver = xe", "load = 1"), "--interval", "100ms")
            .start();
    eventually(
        () ->
            assertThat(Zesd.reading(domain(zesd.json(PASSING), "gpu"), "energy_joules"))
                .isEqualTo("resting"));
    return zesd;
  }

  @Test
  void aPowerDomainThatHasRestedIsFreshForTheFirstCallerAndHasLostNoEnergy() {
    Zesd zesd = startAndAwaitTheRest();
    zesd.client("health").finish();
    zesd.client("dump", "--count", "1").output();
    zesd.client().output();
    zesd.scrape();
    assertThat(zesd.json(PASSING).toString()).as("those have not woken it").contains("resting");

    JsonNode card = zesd.json("/v1/devices/ze0/telemetry");

    assertThat(card.toString()).doesNotContain("resting");
    JsonNode inner = domain(card, "package");
    assertThat(inner.get("energy_joules").asDouble() / card.get("energy_joules").asDouble())
        .isCloseTo(0.8, withinPercentage(1));
    assertThat(inner.has("power_watts")).isTrue();
    assertThat(zesd.refusal("/v1/telemetry?details=perhaps", 400)).contains("details");
  }

  @Test
  void oneNumberWakesItsReading() {
    Zesd zesd = simulate(node("aurora"), "--interval", "100ms").start();
    String field = "memory_traffic_bytes_per_second";
    eventually(() -> assertThat(Zesd.reading(zesd.json(PASSING), field)).isEqualTo("resting"));

    assertThat(zesd.text("/v1/devices/ze0/telemetry/" + field)).matches("[0-9]+\n");
  }

  @Test
  void aDozingCardIsMostlyLeftAloneAndIsReadAtOnceForACaller() throws IOException {
    Rig rig = Rig.with(folder, "b580-pmt");
    Rig.set(rig.load(0), "gt0", 0);
    Rig.set(rig.load(0), "gt1", 0);
    Path trace = folder.resolve("trace");
    Zesd zesd = zesd("--interval", "1s").env("FAKEGPU_TRACE", trace).under(rig.wrapper()).start();
    long awake = operationsInFifteenSamples(zesd, trace);
    awaitSamples(zesd, 64);

    assertThat(operationsInFifteenSamples(zesd, trace)).isBetween(1L, awake / 4);

    rig.setMemoryUsed(0, 1 << 20);
    awaitSamples(zesd, samples(zesd) + 2);
    assertThat(zesd.text("/metrics")).containsPattern("ze_memory_used_bytes\\{.*} 1048576");
    assertThat(zesd.json("/v1/status").get("problems")).isEmpty();
  }

  private static long operationsInFifteenSamples(Zesd zesd, Path trace) throws IOException {
    int before = Files.readAllLines(trace).size();
    awaitSamples(zesd, samples(zesd) + 15);
    return Files.readAllLines(trace).stream()
        .skip(before)
        .filter(line -> !line.contains(" /proc/"))
        .count();
  }

  /** By the history, since a look at the readings would wake the card. */
  private static int samples(Zesd zesd) {
    return zesd.json("/v1/history").get("times").size();
  }

  private static void awaitSamples(Zesd zesd, int count) {
    before(Duration.ofMinutes(2), () -> assertThat(samples(zesd)).isGreaterThanOrEqualTo(count));
  }

  @Test
  void aShortJobOnADozingCardIsBilledRightly() throws IOException {
    NodeFile node = node("arc", "[device *]", "load = 0", "idle_watts = 40", "max_watts = 200");
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Zesd zesd = simulate(node, "--interval", "1s", "--jobs-dir", jobs.toString()).start();
    awaitSamples(zesd, 72);

    node.set("[device *]", "load = 1", "idle_watts = 40", "max_watts = 200");
    Files.writeString(jobs.resolve("7"), "ze0\n");
    awaitSamples(zesd, samples(zesd) + 6);
    Files.delete(jobs.resolve("7"));

    JsonNode line = Zesd.awaitLines(zesd.jobLog(), 1).get(0);
    assertThat(line.get("energy_joules").asDouble() / line.get("seconds").asDouble())
        .isBetween(195.0, 205.0);
    assertThat(line.get("resolution_seconds").asDouble()).isLessThan(4);
  }
}
