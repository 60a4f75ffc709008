package org.zesd.internal.sampler;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.energy.EnergyAccount;
import org.zesd.internal.readings.Domain;
import org.zesd.internal.readings.DomainSamples;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Readings;
import org.zesd.internal.readings.Reason;
import org.zesd.internal.readings.Sample;
import org.zesd.internal.snapshot.DeviceFacts;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.wire.Identity;

/** What the server remembers of one device, across probes. */
final class TrackedDevice {
  private static final int PERIODS_UNTIL_STALE = 3;

  private final String id;
  private final Map<Domain, DomainSamples> newest = new EnumMap<>(Domain.class);
  private final Map<Integer, DeviceFacts.Fitted> memory = new HashMap<>();
  private final EnergyAccount energy = new EnergyAccount();
  private Identity identity;
  private boolean listed = true;
  private @Nullable Instant sampledAt;

  TrackedDevice(String id, Identity identity) {
    this.id = id;
    this.identity = identity;
  }

  Identity identity() {
    return identity;
  }

  boolean isListed() {
    return listed;
  }

  /** Takes the outcome of a discovery: its new identity, or null if it was not found. */
  void rediscovered(@Nullable Identity found) {
    listed = found != null;
    if (found != null) {
      identity = found;
    }
  }

  void accept(List<DomainSamples> domains) {
    sampledAt = Instant.now();
    for (DomainSamples domain : domains) {
      newest.put(
          domain.domain(),
          domain.domain() == Domain.POWER
              ? energy.account(domain, identity.tiles().size())
              : domain);
      if (domain.domain() == Domain.MEMORY) {
        rememberMemory(new Readings(List.of(domain)));
      }
    }
  }

  private void rememberMemory(Readings readings) {
    for (Sample fitted : readings.all(Reading.MEMORY_PHYSICAL)) {
      String type = readings.get(Reading.MEMORY_TYPE, fitted.part()).text();
      if (fitted.isPresent() && type != null) {
        memory.put(fitted.part().tile(), new DeviceFacts.Fitted(type, (long) fitted.number()));
      }
    }
  }

  DeviceSnapshot snapshot(long now, Duration period, Set<Domain> enabled) {
    boolean up =
        listed && newest.values().stream().noneMatch(domain -> domain.mentions(Reason.LOST));
    List<DomainSamples> domains = new ArrayList<>();
    for (Domain domain : Domain.values()) {
      DomainSamples samples =
          newest.getOrDefault(
              domain,
              new DomainSamples(
                  domain,
                  now,
                  List.of(),
                  enabled.contains(domain) ? Reason.WARMING_UP : Reason.DISABLED));
      boolean stale = now - samples.nanos() > PERIODS_UNTIL_STALE * period.toNanos();
      domains.add(
          !up ? samples.withdrawn(Reason.LOST) : stale ? samples.withdrawn(Reason.STALE) : samples);
    }
    return new DeviceSnapshot(
        new DeviceFacts(id, identity, up, Map.copyOf(memory)), sampledAt, new Readings(domains));
  }
}
