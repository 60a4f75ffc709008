package org.zesd.internal.sampler;

import java.util.HashMap;
import java.util.Map;
import org.zesd.internal.readings.Declaration;
import org.zesd.internal.readings.DomainSamples;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Reason;
import org.zesd.internal.readings.Sample;

/** Keeps a device's byte and error counters from falling: such an interval is dropped. */
final class Counters {
  private record Series(Reading reading, Part part) {}

  /** The driver's last value, and what is added to its values to make ours. */
  private static final class Base {
    double last;
    double offset;
  }

  private final Map<Series, Base> bases = new HashMap<>();

  DomainSamples rebase(DomainSamples raw) {
    return new DomainSamples(
        raw.domain(),
        raw.nanos(),
        raw.samples().stream().map(this::rebase).toList(),
        raw.otherwise());
  }

  private Sample rebase(Sample sample) {
    if (!sample.isPresent() || sample.reading().declaration().kind() != Declaration.Kind.COUNTER) {
      return sample;
    } else if (sample.number() < 0 || sample.number() >= 0x1p63) {
      return Sample.absent(sample.reading(), sample.part(), Reason.IMPLAUSIBLE);
    }
    Base base =
        bases.computeIfAbsent(new Series(sample.reading(), sample.part()), series -> new Base());
    base.offset += Math.max(0, base.last - sample.number());
    base.last = sample.number();
    return base.offset == 0
        ? sample
        : Sample.of(sample.reading(), sample.part(), sample.number() + base.offset);
  }
}
