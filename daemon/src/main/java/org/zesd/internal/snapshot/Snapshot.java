package org.zesd.internal.snapshot;

import java.time.Instant;
import java.util.List;
import org.zesd.internal.Problem;

/**
 * The node at one tick.
 *
 * @param ready whether the first discovery and sampling round have ended
 * @param devices in the order of their ids
 */
public record Snapshot(
    Instant sampledAt,
    boolean ready,
    List<DeviceSnapshot> devices,
    Export export,
    ProbeStatus probe,
    List<Problem> problems) {

  public static Snapshot starting() {
    return new Snapshot(
        Instant.now(),
        false,
        List.of(),
        Export.none("zesd is starting"),
        ProbeStatus.STARTING,
        List.of());
  }
}
