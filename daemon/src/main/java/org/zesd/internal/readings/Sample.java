package org.zesd.internal.readings;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reading of one part: a number, a text, or the reason for having neither. */
public record Sample(
    Reading reading, Part part, double number, @Nullable String text, @Nullable Reason reason) {

  /** NaN and infinity are no values, so no output can hold them. */
  public static Sample of(Reading reading, Part part, double number) {
    return Double.isFinite(number)
        ? new Sample(reading, part, number, null, null)
        : absent(reading, part, Reason.IMPLAUSIBLE);
  }

  public static Sample of(Reading reading, Part part, String text) {
    return new Sample(reading, part, 0, text, null);
  }

  public static Sample absent(Reading reading, Part part, Reason reason) {
    return new Sample(reading, part, 0, null, reason);
  }

  public boolean isPresent() {
    return reason == null;
  }

  /** The same value or reason, as another reading. */
  public Sample as(Reading other, Part of) {
    return new Sample(other, of, number, text, reason);
  }

  /** A sum that is absent if any term is. {@code terms} must not be empty. */
  public static Sample sum(Reading reading, Part part, List<Sample> terms) {
    double sum = 0;
    for (Sample term : terms) {
      if (!term.isPresent()) {
        return term.as(reading, part);
      }
      sum += term.number;
    }
    return of(reading, part, sum);
  }
}
