package org.zesd.internal.cli.energy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** A time on the wall clock, and on the clock since boot, which is coarser but never steps. */
record Moment(Instant wall, double uptimeSeconds) {
  private static final Duration SMALLEST_STEP = Duration.ofMillis(100);

  static Moment now() {
    try {
      String uptime = Files.readString(Path.of("/proc/uptime"));
      return new Moment(Instant.now(), Double.parseDouble(uptime.split(" ", -1)[0]));
    } catch (IOException | NumberFormatException e) {
      return new Moment(Instant.now(), 0);
    }
  }

  /** What the wall clock would have shown, had it always been set as it is at {@code later}. */
  Instant onClockOf(Moment later) {
    Instant derived = later.wall.minusMillis((long) ((later.uptimeSeconds - uptimeSeconds) * 1e3));
    boolean stepped = Duration.between(wall, derived).abs().compareTo(SMALLEST_STEP) > 0;
    return stepped && uptimeSeconds > 0 && later.uptimeSeconds > 0 ? derived : wall;
  }

  double secondsUntil(Moment later) {
    return (double) Duration.between(onClockOf(later), later.wall).toMillis() / 1e3;
  }
}
