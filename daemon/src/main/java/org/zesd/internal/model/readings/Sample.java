package org.zesd.internal.model.readings;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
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

  public OptionalDouble value() {
    return isPresent() ? OptionalDouble.of(number) : OptionalDouble.empty();
  }

  public boolean isOf(Reading wanted, Part of) {
    return reading == wanted && part.equals(of);
  }

  public boolean hasTheValueOf(Sample other) {
    return Double.compare(number, other.number) == 0
        && reason == other.reason
        && Objects.equals(text, other.text);
  }

  public static List<Sample> allOf(Reading reading, List<Sample> samples) {
    List<Sample> found = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      if (samples.get(i).reading == reading) {
        found.add(samples.get(i));
      }
    }
    return found;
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

  public static Sample mean(Reading reading, Part part, List<Sample> terms) {
    Sample sum = sum(reading, part, terms);
    return sum.isPresent() ? of(reading, part, sum.number / terms.size()) : sum;
  }

  /** The largest term. One that is unsupported does not count; any other absent one could be it. */
  public static Sample max(Reading reading, Part part, List<Sample> terms) {
    Sample largest = absent(reading, part, Reason.UNSUPPORTED);
    for (Sample term : terms) {
      if (!term.isPresent() && term.reason != Reason.UNSUPPORTED) {
        return term.as(reading, part);
      } else if (term.isPresent() && (!largest.isPresent() || term.number > largest.number)) {
        largest = term;
      }
    }
    return largest.as(reading, part);
  }

  /** The members of a set; none if it is absent. */
  public List<String> members() {
    return text == null || text.isEmpty() ? List.of() : List.of(text.split(",", -1));
  }
}
