package org.zesd.internal.server.sampler;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;

/**
 * The domains that the probe has been asked for and has not answered, as bits by device position.
 */
final class OpenRequests {
  private final Map<Integer, Integer> unanswered = new HashMap<>();

  /** Those of them that this round waits for. A lane that is behind is not waited for. */
  private final Map<Integer, Integer> awaited = new HashMap<>();

  void beginRound() {
    awaited.clear();
  }

  void asked(int position, int domains) {
    int behind = unanswered.getOrDefault(position, 0);
    unanswered.put(position, behind | domains);
    int inTime = domains & ~lanesOf(behind);
    if (inTime != 0) {
      awaited.put(position, inTime);
    }
  }

  /** Returns whether that was the last answer that the round waited for. */
  boolean answered(int position, List<DomainSamples> domains) {
    int left = unanswered.getOrDefault(position, 0);
    for (DomainSamples domain : domains) {
      left &= ~domain.domain().bit();
    }
    unanswered.put(position, left);
    return (awaited.getOrDefault(position, 0) & left) == 0
        && awaited.remove(position) != null
        && awaited.isEmpty();
  }

  boolean isRoundComplete() {
    return awaited.isEmpty();
  }

  boolean isEmpty() {
    for (int bits : unanswered.values()) {
      if (bits != 0) {
        return false;
      }
    }
    return true;
  }

  /** The bits of all domains that share a lane with any of these. */
  private static int lanesOf(int domains) {
    int bits = 0;
    for (Domain late : Domain.ALL) {
      bits |= (domains & late.bit()) == 0 ? 0 : Domain.bits(other -> other.lane() == late.lane());
    }
    return bits;
  }
}
