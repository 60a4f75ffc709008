package org.zesd.internal.server.sampler;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;

/** Worn memory and a wedged card do not mend: each stands until the driver says otherwise. */
final class StandingFaults {
  private static final Set<Reading> LASTING =
      Set.of(Reading.MEMORY_HEALTH, Reading.RESET_REQUIRED, Reading.SURVIVABILITY);

  private final Map<Domain, Map<Map.Entry<Reading, Part>, Sample>> lastKnown =
      new EnumMap<>(Domain.class);

  void learn(DomainSamples read) {
    for (Sample sample : read.samples()) {
      if (sample.isPresent() && LASTING.contains(sample.reading())) {
        lastKnown
            .computeIfAbsent(read.domain(), domain -> new HashMap<>())
            .put(Map.entry(sample.reading(), sample.part()), sample);
      }
    }
  }

  /** Fills in the faults that are not answered for now. */
  DomainSamples apply(DomainSamples current) {
    Map<Map.Entry<Reading, Part>, Sample> known = lastKnown.get(current.domain());
    if (known == null) {
      return current;
    }
    List<Sample> samples = new ArrayList<>(current.samples());
    for (Sample last : known.values()) {
      Reason reason = current.get(last.reading(), last.part()).reason();
      // The driver calls the health unknown, with success, when the firmware does not answer.
      if (reason != null && (isFault(last) || reason == Reason.UNSUPPORTED)) {
        samples.removeIf(sample -> sample.isOf(last.reading(), last.part()));
        samples.add(
            isFault(last) ? last : Sample.absent(last.reading(), last.part(), Reason.FAILED));
      }
    }
    return new DomainSamples(current.domain(), current.nanos(), samples, current.otherwise());
  }

  private static boolean isFault(Sample sample) {
    return sample.text() == null ? sample.number() > 0 : !sample.text().equals("ok");
  }
}
