package org.zesd.internal.model.readings;

import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Answers every question about one device's samples, with a value or with a reason. It searches,
 * since most snapshots are never asked enough to pay for an index.
 */
public final class DeviceReadings {
  private final Map<Domain, DomainSamples> domains = new EnumMap<>(Domain.class);

  public DeviceReadings(Collection<DomainSamples> all) {
    for (DomainSamples domain : all) {
      domains.put(domain.domain(), domain);
    }
  }

  public Sample get(Reading reading, Part part) {
    DomainSamples domain = domains.get(reading.domain());
    return domain == null
        ? Sample.absent(reading, part, Reason.WARMING_UP)
        : domain.get(reading, part);
  }

  public List<Sample> all(Reading reading) {
    return Sample.allOf(reading, of(reading.domain()));
  }

  public List<Sample> of(Domain domain) {
    DomainSamples known = domains.get(domain);
    return known == null ? List.of() : known.samples();
  }

  /** The members of a group, in the driver's order. */
  public Set<Part> parts(Group group) {
    Set<Part> parts = new LinkedHashSet<>();
    for (DomainSamples domain : domains.values()) {
      for (Sample sample : domain.samples()) {
        if (sample.reading().declaration().group() == group) {
          parts.add(sample.part());
        }
      }
    }
    return parts;
  }

  /** 0 if it never was. */
  public long readNanos(Domain domain) {
    DomainSamples known = domains.get(domain);
    return known == null ? 0 : known.nanos();
  }

  public boolean wasReadSince(Domain domain, long nanos) {
    DomainSamples known = domains.get(domain);
    return known != null && known.nanos() - nanos >= 0;
  }

  public Reason whyNone(Domain domain) {
    DomainSamples known = domains.get(domain);
    return known == null ? Reason.WARMING_UP : known.otherwise();
  }
}
