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
    RegionReads reads = new RegionReads();
    List<Long> times = new CopyOnWriteArrayList<>();
    reads.serveWith(() -> times.add(System.nanoTime()));
    while (times.size() < 6) {
      reads.ask(Duration.ZERO);
      LockSupport.parkNanos(100_000);
    }
    List<Long> seen = List.copyOf(times);
    assertThat(seen.get(5) - seen.get(0)).isGreaterThanOrEqualTo(5 * 80_000_000L);
  }
}
