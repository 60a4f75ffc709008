package org.zesd.internal.readings;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Answers every question about one device's samples, with a value or with a reason. */
public final class Readings {
  private final Map<Reading, Map<Part, Sample>> samples = new EnumMap<>(Reading.class);
  private final Map<Domain, Reason> otherwise = new EnumMap<>(Domain.class);

  public Readings(Collection<DomainSamples> domains) {
    for (DomainSamples domain : domains) {
      otherwise.put(domain.domain(), domain.otherwise());
      for (Sample sample : domain.samples()) {
        samples
            .computeIfAbsent(sample.reading(), reading -> new LinkedHashMap<>())
            .put(sample.part(), sample);
      }
    }
  }

  public Sample get(Reading reading, Part part) {
    Sample sample = samples.getOrDefault(reading, Map.of()).get(part);
    return sample != null ? sample : Sample.absent(reading, part, whyNone(reading.domain()));
  }

  public Collection<Sample> all(Reading reading) {
    return Collections.unmodifiableCollection(samples.getOrDefault(reading, Map.of()).values());
  }

  /** The members of a group, in the driver's order. */
  public Set<Part> parts(Group group) {
    Set<Part> parts = new LinkedHashSet<>();
    samples.forEach(
        (reading, byPart) -> {
          if (reading.declaration().group() == group) {
            parts.addAll(byPart.keySet());
          }
        });
    return parts;
  }

  public Reason whyNone(Domain domain) {
    return otherwise.getOrDefault(domain, Reason.WARMING_UP);
  }
}
