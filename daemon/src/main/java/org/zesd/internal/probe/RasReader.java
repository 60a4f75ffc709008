package org.zesd.internal.probe;

import java.util.List;
import java.util.Objects;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Sample;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.RasErrorSet;
import org.zesd.l0.SysmanDevice;

/** Hardware error counts. */
final class RasReader implements DomainReader {
  private final Handles<RasErrorSet> sets;

  RasReader(SysmanDevice device) {
    sets = new Handles<>(device::rasErrorSets);
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    Samples terms = samples.terms();
    // A set for the whole card would repeat what its tiles' sets count.
    boolean perTile = sets.get().stream().anyMatch(set -> set.tile().isPresent());
    for (RasErrorSet set : sets.get()) {
      Reading total =
          set.severity().equals("correctable")
              ? Reading.CORRECTABLE_ERRORS
              : Reading.UNCORRECTABLE_ERRORS;
      Part owner = Part.of(set.tile());
      try {
        set.counts()
            .forEach(
                (category, count) -> {
                  samples.add(
                      Reading.RAS_ERRORS,
                      Part.of(set.tile(), set.severity(), category.replace("_errors", "")),
                      count.doubleValue());
                  if (owner.onTile() == perTile) {
                    terms.add(total, owner, count.doubleValue());
                  }
                });
      } catch (LevelZeroException e) {
        terms.failed(e, owner, total);
      }
    }
    for (Reading total : List.of(Reading.CORRECTABLE_ERRORS, Reading.UNCORRECTABLE_ERRORS)) {
      samples.addCombined(total, terms.of(total), Sample::sum);
      terms.of(total).stream()
          .map(Sample::reason)
          .filter(Objects::nonNull)
          .forEach(samples::otherwise);
    }
  }
}
