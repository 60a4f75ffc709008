package org.zesd.internal.server.sampler;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;

/**
 * Keeps a device's byte and error counters from falling, and its byte counters from jumping: such
 * an interval is dropped.
 */
final class RisingCounters {
  private static final int LONGEST_DIP_SAMPLES = 5;

  /** Twice what the fastest memory, PCIe link and fabric port carry. */
  private static final Map<Domain, Double> MOST_BYTES_PER_SECOND =
      Map.of(Domain.MEMORY_TRAFFIC, 1e13, Domain.PCIE, 256e9, Domain.FABRIC_TRAFFIC, 200e9);

  /** A reading can be taken this much later than it is stamped. */
  private static final double SLACK_SECONDS = 0.5;

  /** The driver's last value, and what is added to its values to make ours. */
  private static final class Base {
    double last;
    long nanos;
    double offset;

    /** A recent fall, which is taken back if the counter returns in one step. */
    double dip;

    int samplesSinceDip;

    Base(double first, long nanos) {
      this.last = first;
      this.nanos = nanos;
    }
  }

  private final Map<Reading, Map<Part, Base>> bases = new EnumMap<>(Reading.class);

  DomainSamples rebase(DomainSamples raw) {
    List<Sample> samples = new ArrayList<>(raw.samples());
    samples.replaceAll(sample -> rebase(sample, raw));
    return new DomainSamples(raw.domain(), raw.nanos(), samples, raw.otherwise());
  }

  private Sample rebase(Sample sample, DomainSamples raw) {
    if (!sample.isPresent() || sample.reading().declaration().kind() != Declaration.Kind.COUNTER) {
      return sample;
    } else if (sample.number() < 0 || sample.number() >= 0x1p63) {
      return Sample.absent(sample.reading(), sample.part(), Reason.IMPLAUSIBLE);
    }
    Map<Part, Base> ofReading = bases.computeIfAbsent(sample.reading(), reading -> new HashMap<>());
    Base base = ofReading.get(sample.part());
    if (base == null) {
      ofReading.put(sample.part(), new Base(sample.number(), raw.nanos()));
      return sample;
    }
    double rise = sample.number() - base.last;
    double seconds = (double) (raw.nanos() - base.nanos) / 1e9 + SLACK_SECONDS;
    if (rise < 0) {
      base.offset -= rise;
      base.dip = -rise;
      base.samplesSinceDip = 0;
    } else if (rise - (rise >= base.dip ? base.dip : 0) > mostPerSecond(sample, raw) * seconds) {
      base.offset -= rise;
      base.dip = 0;
    } else if (base.dip > 0 && rise >= base.dip) {
      base.offset -= base.dip;
      base.dip = 0;
    } else if (base.dip > 0 && ++base.samplesSinceDip >= LONGEST_DIP_SAMPLES) {
      base.dip = 0;
    }
    base.last = sample.number();
    base.nanos = raw.nanos();
    return base.offset == 0
        ? sample
        : Sample.of(sample.reading(), sample.part(), sample.number() + base.offset);
  }

  private static double mostPerSecond(Sample counter, DomainSamples raw) {
    double bandwidth =
        raw.domain() == Domain.MEMORY_TRAFFIC
            ? raw.get(Reading.MEMORY_BANDWIDTH, counter.part()).number()
            : 0;
    return bandwidth > 0
        ? 2 * bandwidth
        : MOST_BYTES_PER_SECOND.getOrDefault(raw.domain(), Double.POSITIVE_INFINITY);
  }
}
