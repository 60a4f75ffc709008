package org.zesd.internal.snapshot;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.energy.Tally;
import org.zesd.internal.readings.Readings;
import org.zesd.internal.wire.Identity;
import org.zesd.topology.PciAddress;

/**
 * One device at one tick.
 *
 * @param sampledAt when it last answered, if it ever has
 * @param period how often it is sampled now
 * @param overdueNanos for how long it has been stale; negative while it is fresh
 * @param tallies the energy totals by tile, which outlast the readings
 */
public record DeviceSnapshot(
    DeviceFacts facts,
    @Nullable Instant sampledAt,
    Duration period,
    Readings readings,
    long overdueNanos,
    Map<Integer, Tally> tallies) {
  private static final long UNRESPONSIVE_NANOS = Duration.ofSeconds(30).toNanos();

  public Health health() {
    return Health.of(facts.up(), overdueNanos > 0, overdueNanos > UNRESPONSIVE_NANOS, readings);
  }

  public String id() {
    return facts.id();
  }

  public Identity identity() {
    return facts.identity();
  }

  public @Nullable String bdf() {
    PciAddress address = identity().address();
    return address == null ? null : address.toString();
  }

  public int tileCount() {
    return identity().tiles().size();
  }
}
