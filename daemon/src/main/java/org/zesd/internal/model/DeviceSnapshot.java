package org.zesd.internal.model;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.DeviceReadings;
import org.zesd.internal.model.totals.PartTotals;
import org.zesd.topology.PciAddress;

/**
 * One device at one tick.
 *
 * @param sampledAt when it last answered, if it ever has
 * @param period how often it is sampled now
 * @param overdueNanos for how long it has been stale; negative while it is fresh
 * @param totals by tile, which outlast the readings
 */
public record DeviceSnapshot(
    DeviceFacts facts,
    @Nullable Instant sampledAt,
    Duration period,
    Rest rest,
    DeviceReadings readings,
    long overdueNanos,
    Map<Integer, PartTotals> totals) {
  private static final long UNRESPONSIVE_NANOS = Duration.ofSeconds(30).toNanos();

  /**
   * What is left unread until somebody asks.
   *
   * @param dozes whether the card is read rarely, or was until its last answer, so that its
   *     readings may be old
   * @param readNanos when its readings of each period were last taken together
   * @param details whether any reading is missing as {@link Reason#RESTING}
   */
  public record Rest(boolean dozes, long readNanos, boolean details) {
    public static final Rest NONE = new Rest(false, 0, false);
  }

  public static List<DeviceFacts> factsOf(List<DeviceSnapshot> devices) {
    return devices.stream().map(DeviceSnapshot::facts).toList();
  }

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
