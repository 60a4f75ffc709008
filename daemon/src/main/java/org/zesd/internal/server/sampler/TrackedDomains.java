package org.zesd.internal.server.sampler;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.os.Clock;
import org.zesd.internal.os.Text;

/** The domains of one device that are switched on: which are due, and which can be shown. */
final class TrackedDomains {
  private final Map<Domain, TrackedDomain> byDomain = new EnumMap<>(Domain.class);
  private final long intervalNanos;

  TrackedDomains(Schedule schedule, Clock clock) {
    intervalNanos = schedule.interval().toNanos();
    Domain.SCHEDULED.stream()
        .filter(schedule.domains()::contains)
        .forEach(domain -> byDomain.put(domain, new TrackedDomain(domain, clock)));
  }

  @Nullable TrackedDomain get(Domain domain) {
    return byDomain.get(domain);
  }

  void askAtOnce(int bits) {
    byDomain.forEach(
        (domain, tracked) -> {
          if ((bits & domain.bit()) != 0) {
            tracked.askAtOnce();
          }
        });
  }

  /** Of the bits that the card's pace allows, those whose turn it is. */
  int ask(long tick, int allowed, boolean wantsDetails, long paceNanos) {
    int bits = 0;
    for (TrackedDomain tracked : byDomain.values()) {
      Domain domain = tracked.newest().domain();
      boolean rests = domain.isDetail() && !wantsDetails && tracked.rests(tick);
      if ((allowed & domain.bit()) != 0
          && !rests
          && tracked.ask(tick, intervalNanos, wantsDetails)) {
        bits |= domain.bit();
      }
      tracked.allow(paceNanos);
    }
    return bits;
  }

  void forgive() {
    byDomain.values().forEach(domain -> domain.quarantine().clear());
  }

  boolean sayTheDeviceIsLost() {
    for (TrackedDomain domain : byDomain.values()) {
      if (domain.isLost() && (domain.isPulse() || domain.newest().domain() == Domain.STATE)) {
        return true;
      }
    }
    return false;
  }

  boolean lackDetails(long now) {
    for (TrackedDomain tracked : byDomain.values()) {
      if (tracked.lacksDetails(now)) {
        return true;
      }
    }
    return false;
  }

  /**
   * For how long all of the most frequent readings have been stale; negative while any is fresh.
   */
  long overdueNanos(long now) {
    TrackedDomain freshest = null;
    for (TrackedDomain domain : byDomain.values()) {
      if (domain.isPulse() && (freshest == null || domain.tellsMoreThan(freshest, now))) {
        freshest = domain;
      }
    }
    return freshest == null ? -1 : freshest.overdueNanos(now);
  }

  /** Why each of those in quarantine is there. */
  List<String> offences() {
    List<String> offences = new ArrayList<>();
    for (TrackedDomain tracked : byDomain.values()) {
      Optional<String> offence = tracked.quarantine().offence();
      if (offence.isPresent()) {
        offences.add(
            "the driver "
                + offence.get()
                + " when it reads "
                + Text.lower(tracked.newest().domain()));
      }
    }
    return offences;
  }

  /** One for each of {@link Domain#ALL}, with no value that is old or of a lost device. */
  List<DomainSamples> shown(long now, boolean isUp, boolean isOverdue) {
    List<DomainSamples> all = new ArrayList<>();
    for (Domain domain : Domain.ALL) {
      TrackedDomain tracked = byDomain.get(domain);
      if (tracked == null) {
        all.add(new DomainSamples(domain, now, List.of(), Reason.DISABLED));
      } else if (isUp && tracked.quarantine().offence().isPresent()) {
        all.add(tracked.newest().withdrawn(Reason.FAILED));
      } else if (!isUp || tracked.overdueNanos(now) > 0 || (isOverdue && tracked.isPulse())) {
        all.add(tracked.newest().withdrawn(isUp ? Reason.STALE : Reason.LOST));
      } else {
        all.add(tracked.current());
      }
    }
    return all;
  }
}
