package org.zesd.internal.server.sampler;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;

/** Keeps a device's byte and error counters from falling: such an interval is dropped. */
final class RisingCounters {
  private static final int LONGEST_DIP_SAMPLES = 5;

  /** The driver's last value, and what is added to its values to make ours. */
  private static final class Base {
    double last;
    double offset;

    /** A recent fall, which is taken back if the counter returns in one step. */
    double dip;

    int samplesSinceDip;
  }

  private final Map<Reading, Map<Part, Base>> bases = new EnumMap<>(Reading.class);

  DomainSamples rebase(DomainSamples raw) {
    List<Sample> samples = new ArrayList<>(raw.samples());
    samples.replaceAll(this::rebase);
    return new DomainSamples(raw.domain(), raw.nanos(), samples, raw.otherwise());
  }

  private Sample rebase(Sample sample) {
    if (!sample.isPresent() || sample.reading().declaration().kind() != Declaration.Kind.COUNTER) {
      return sample;
    } else if (sample.number() < 0 || sample.number() >= 0x1p63) {
      return Sample.absent(sample.reading(), sample.part(), Reason.IMPLAUSIBLE);
    }
    Base base =
        bases
            .computeIfAbsent(sample.reading(), reading -> new HashMap<>())
            .computeIfAbsent(sample.part(), part -> new Base());
    double rise = sample.number() - base.last;
    if (rise < 0) {
      base.offset -= rise;
      base.dip = -rise;
      base.samplesSinceDip = 0;
    } else if (base.dip > 0 && rise >= base.dip) {
      base.offset -= base.dip;
      base.dip = 0;
    } else if (base.dip > 0 && ++base.samplesSinceDip >= LONGEST_DIP_SAMPLES) {
      base.dip = 0;
    }
    base.last = sample.number();
    return base.offset == 0
        ? sample
        : Sample.of(sample.reading(), sample.part(), sample.number() + base.offset);
  }
}
