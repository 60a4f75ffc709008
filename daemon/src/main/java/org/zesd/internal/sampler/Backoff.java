package org.zesd.internal.sampler;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Waits that double, up to a limit. */
final class Backoff {
  private final Duration first;
  private final Duration longest;
  private Duration next;

  Backoff(Duration first, Duration longest) {
    this.first = first;
    this.longest = longest;
    this.next = first;
  }

  Duration next() {
    Duration wait = next;
    next = Collections.min(List.of(next.multipliedBy(2), longest));
    return wait;
  }

  Duration peek() {
    return next;
  }

  void reset() {
    next = first;
  }
}
