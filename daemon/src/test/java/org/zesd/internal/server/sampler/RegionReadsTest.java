package org.zesd.internal.server.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class RegionReadsTest {
  @Test
  void noNumberOfCallersRaisesTheRate() {
    List<Long> times = new CopyOnWriteArrayList<>();
    RegionReads reads = new RegionReads(ids -> times.add(System.nanoTime()));
    long began = System.nanoTime();
    while (times.size() < 6) {
      reads.ask(List.of("ze0"), Duration.ofMillis(times.size() * 100L));
      LockSupport.parkNanos(100_000);
    }
    List<Long> seen = List.copyOf(times);
    assertThat(seen.get(5) - began).isGreaterThanOrEqualTo(500_000_000L);
  }
}
