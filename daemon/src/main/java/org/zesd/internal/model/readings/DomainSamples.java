package org.zesd.internal.model.readings;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One domain of one device, read once.
 *
 * @param nanos when, on the monotonic clock that all processes of a node share
 * @param samples at most one of each reading and part, and never changed
 * @param otherwise why any reading of the domain that has no sample is missing
 */
public record DomainSamples(Domain domain, long nanos, List<Sample> samples, Reason otherwise) {
  public Sample get(Reading reading, Part part) {
    for (int i = 0; i < samples.size(); i++) {
      if (samples.get(i).isOf(reading, part)) {
        return samples.get(i);
      }
    }
    return Sample.absent(reading, part, otherwise);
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

  /** Without the values and the passing reasons, which may have changed since. */
  public DomainSamples resting() {
    List<Sample> absent = new ArrayList<>(samples);
    absent.replaceAll(
        sample -> Sample.absent(sample.reading(), sample.part(), atRest(sample.reason())));
    return new DomainSamples(domain, nanos, absent, atRest(otherwise));
  }

  private static Reason atRest(@Nullable Reason reason) {
    return reason == Reason.UNSUPPORTED || reason == Reason.FORBIDDEN ? reason : Reason.RESTING;
  }

  public boolean mentions(Reason reason) {
    for (Sample sample : samples) {
      if (sample.reason() == reason) {
        return true;
      }
    }
    return otherwise == reason;
  }
}
