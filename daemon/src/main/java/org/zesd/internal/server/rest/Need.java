package org.zesd.internal.server.rest;

import java.time.Duration;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Snapshot;

/** What a route needs of the cards and the readings that rest. */
enum Need {
  NOTHING(Duration.ZERO, false),
  /** Current readings, once. A card that is only scraped can sleep in between. */
  GLANCE(Duration.ZERO, true),
  /** The same, for a caller who is likely to be back in a moment. */
  WATCH(Duration.ofSeconds(5), true),
  /** Samples from now on. The route does its own waiting, since it must note the time first. */
  MEASURE(Duration.ofMinutes(1), false);

  static final int LONGEST_WAIT_PERIODS = 3;

  final Duration awake;

  private final boolean waits;

  Need(Duration awake, boolean waits) {
    this.awake = awake;
    this.waits = waits;
  }

  /** Whether a snapshot will do for a request from that time. */
  boolean isMetBy(Snapshot snapshot, long asked, Duration interval, boolean details) {
    // One period more, by when a card that has not answered is stale.
    if (!waits || snapshot.nanos() - asked > (LONGEST_WAIT_PERIODS + 1) * interval.toNanos()) {
      return true;
    }
    for (DeviceSnapshot device : snapshot.devices()) {
      boolean isOld =
          device.rest().dozes() && asked - device.rest().readNanos() > interval.toNanos();
      boolean mayAnswer = device.facts().up() && device.overdueNanos() <= 0;
      if (mayAnswer && (isOld || (details && device.rest().details()))) {
        return false;
      }
    }
    return true;
  }
}
