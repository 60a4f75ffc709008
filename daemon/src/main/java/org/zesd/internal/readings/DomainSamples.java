package org.zesd.internal.readings;

import java.util.List;

/**
 * One domain of one device, read once.
 *
 * @param nanos when, on the monotonic clock that all processes of a node share
 * @param otherwise why any reading of the domain that has no sample is missing
 */
public record DomainSamples(Domain domain, long nanos, List<Sample> samples, Reason otherwise) {
  public DomainSamples {
    samples = List.copyOf(samples);
  }

  /** The same parts, with every value withdrawn. A port keeps its id, by which peers name it. */
  public DomainSamples withdrawn(Reason reason) {
    List<Sample> absent =
        samples.stream()
            .map(
                sample ->
                    sample.reading() == Reading.PORT_ID
                        ? sample
                        : Sample.absent(sample.reading(), sample.part(), reason))
            .toList();
    return new DomainSamples(domain, nanos, absent, reason);
  }

  public boolean mentions(Reason reason) {
    return otherwise == reason || samples.stream().anyMatch(sample -> sample.reason() == reason);
  }
}
