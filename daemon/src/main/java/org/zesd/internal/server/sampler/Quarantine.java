package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Backoff;
import org.zesd.internal.os.Clock;

/** Sets aside the calls of one domain of one device once they are known to crash or hang. */
final class Quarantine {
  /** One crash during a call could be a coincidence, such as a kill from outside. */
  private static final int CRASHES_UNTIL_SET_ASIDE = 2;

  private final Backoff pause = new Backoff(Duration.ofSeconds(30), Duration.ofHours(1));
  private int crashes;
  private @Nullable String offence;
  private long retryNanos;

  private final Clock clock;

  Quarantine(Clock clock) {
    this.clock = clock;
  }

  /** Returns whether that was enough to set the calls aside. */
  boolean crashed() {
    crashes = Math.min(crashes + 1, CRASHES_UNTIL_SET_ASIDE);
    if (crashes == CRASHES_UNTIL_SET_ASIDE) {
      setAside("crashes");
    }
    return crashes == CRASHES_UNTIL_SET_ASIDE;
  }

  /** Returns whether that is news. */
  boolean hung() {
    boolean news = !isSetAside();
    if (news) {
      setAside("hangs");
    }
    return news;
  }

  private void setAside(String what) {
    offence = what;
    retryNanos = clock.nanos() + pause.next().toNanos();
  }

  void clear() {
    crashes = 0;
    offence = null;
    pause.reset();
  }

  boolean isSetAside() {
    return offence != null && clock.nanos() - retryNanos < 0;
  }

  /** What the calls did, until they have answered again. */
  Optional<String> offence() {
    return Optional.ofNullable(offence);
  }
}
