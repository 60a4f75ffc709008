package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.zesd.internal.os.Threads;

/** Asks a daemon without a pause, and remembers whatever a client must never see. */
final class Requests implements AutoCloseable {
  private final Zesd zesd;
  private final Map<String, Double> totals = new HashMap<>();
  private final CompletableFuture<Integer> rounds = new CompletableFuture<>();
  private volatile boolean stopping;

  Requests(Zesd zesd) {
    this.zesd = zesd;
    Threads.start("traffic", this::run);
  }

  private void run() {
    try {
      int count = 0;
      for (; !stopping || count == 0; count++) {
        assertThat(zesd.text("/healthz")).isEqualTo("ok\n");
        assertThat(zesd.text("/metrics")).contains("ze_device_up");
        for (JsonNode device : zesd.json("/v1/energy").get("devices")) {
          double joules = device.get("energy_joules").asDouble();
          assertThat(joules)
              .as(device.toString())
              .isGreaterThanOrEqualTo(totals.getOrDefault(device.get("id").asText(), 0.0));
          totals.put(device.get("id").asText(), joules);
        }
        // Paced, since two cores also have to run the daemon and other tests.
        LockSupport.parkNanos(50_000_000);
      }
      rounds.complete(count);
    } catch (RuntimeException | AssertionError e) {
      rounds.completeExceptionally(e);
    }
  }

  /** Fails if any request failed or any total fell. */
  @Override
  public void close() {
    stopping = true;
    assertThat(rounds.join()).isPositive();
  }
}
