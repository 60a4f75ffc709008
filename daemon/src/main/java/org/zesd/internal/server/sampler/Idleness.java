package org.zesd.internal.server.sampler;

import java.time.Duration;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.Backoff;

/**
 * Follows whether a card is idle. On xe the engine counters keep a card awake, and only the probe's
 * end closes them, so a card that stays idle is given a probe that leaves them closed.
 */
final class Idleness {
  private static final double IDLE_UTILIZATION = 0.01;
  private static final int SAMPLES_UNTIL_IDLE = 5;

  /** It doubles for a card that seems to wake with no work, which would cost a probe each time. */
  private final Backoff untilRest = new Backoff(Duration.ofSeconds(45), Duration.ofHours(1));

  private int idleSamples;
  private long idleSinceNanos;
  private boolean keptAwake;
  private boolean resting;
  private boolean wasIdleLast;
  private boolean workedSinceRest = true;

  static boolean showsNoWork(DomainSamples engines) {
    Sample busy = engines.get(Reading.UTILIZATION, Part.CARD);
    return busy.isPresent() && busy.number() < IDLE_UTILIZATION;
  }

  void learn(DomainSamples engines) {
    Sample busy = engines.get(Reading.UTILIZATION, Part.CARD);
    Sample counters = engines.get(Reading.ENGINES_KEEP_AWAKE, Part.CARD);
    if (busy.number() >= IDLE_UTILIZATION) {
      workedSinceRest = true;
      untilRest.reset();
    }
    keptAwake = counters.isPresent() ? counters.number() > 0 : keptAwake;
    boolean hasWoken = resting && keptAwake;
    if (hasWoken) {
      idleSinceNanos = 0;
    }
    resting = counters.isPresent() ? !keptAwake : resting;
    boolean idle = showsNoWork(engines) || (!busy.isPresent() && resting && counters.isPresent());
    // A new probe's first sample of a card that is not resting tells nothing either way.
    wasIdleLast = idle || (wasIdleLast && !hasWoken && busy.reason() == Reason.WARMING_UP);
    if (!idle && busy.reason() != Reason.WARMING_UP) {
      idleSinceNanos = 0;
    } else if (idle && idleSinceNanos == 0) {
      idleSinceNanos = engines.nanos();
    }
    idleSamples = idle ? Math.min(idleSamples + 1, SAMPLES_UNTIL_IDLE) : 0;
  }

  boolean wasIdleLast() {
    return wasIdleLast;
  }

  boolean isIdle() {
    return idleSamples >= SAMPLES_UNTIL_IDLE;
  }

  /** Whether the probe is to leave the engines closed. */
  boolean keepsEnginesClosed() {
    return resting;
  }

  boolean needsRest(long now) {
    return keptAwake && idleSinceNanos != 0 && now - idleSinceNanos >= untilRest.peek().toNanos();
  }

  /** A new probe takes over, with no counter open. Cards that are about to rest share it. */
  void newProbe(long now) {
    if (keptAwake
        && idleSinceNanos != 0
        && now - idleSinceNanos >= untilRest.peek().toNanos() / 2) {
      resting = true;
      if (!workedSinceRest) {
        untilRest.next();
      }
      workedSinceRest = false;
    }
    keptAwake = false;
    idleSinceNanos = resting ? 0 : idleSinceNanos;
  }
}
