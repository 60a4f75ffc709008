package org.zesd.internal.server.launch;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.zesd.internal.os.Text;

/** What a caller says, by name. A value that is read and is malformed is a {@link Rejection}. */
public record Variables(Map<String, String> values) {
  public Optional<String> text(String name) {
    return Optional.ofNullable(values.get(name));
  }

  public Optional<Integer> number(String name, int least, int most) {
    return text(name)
        .map(
            text -> {
              if (!text.matches("[0-9]{1,9}")
                  || Integer.parseInt(text) < least
                  || Integer.parseInt(text) > most) {
                throw Rejection.badValue(
                    name + " is '" + text + "', and must be from " + least + " to " + most);
              }
              return Integer.parseInt(text);
            });
  }

  /** A number of seconds, as nanoseconds. */
  public Optional<Long> nanos(String name) {
    return text(name)
        .map(
            text -> {
              if (!text.matches("[0-9]{1,9}(\\.[0-9]{1,9})?")) {
                throw Rejection.badValue(
                    name + " is '" + text + "', and must be a number of seconds");
              }
              return new BigDecimal(text).movePointRight(9).longValue();
            });
  }

  /** One of an enum's names, in any letter case. */
  public <T extends Enum<T>> T choice(String name, T fallback) {
    List<T> choices = List.of(fallback.getDeclaringClass().getEnumConstants());
    String text = text(name).orElse(fallback.name());
    return choices.stream()
        .filter(choice -> choice.name().equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () ->
                Rejection.badValue(
                    name
                        + " is '"
                        + text
                        + "', and must be "
                        + choices.stream().map(Text::lower).collect(joining(" or "))));
  }

  /** The items of a list with commas; none if it is not given. */
  public Set<String> items(String name) {
    return Arrays.stream(text(name).orElse("").split(",", -1))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The entries of a {@code ZE_AFFINITY_MASK}; none if it allows all. */
  public Set<String> mask(String name) {
    Set<String> mask = text(name).equals(Optional.of("default")) ? Set.of() : items(name);
    if (!mask.stream().allMatch(item -> item.matches("(0|[1-9][0-9]*)(\\.[0-9]+)?"))) {
      throw Rejection.badValue("mask must be a ZE_AFFINITY_MASK, such as 0,1 or 2.1");
    }
    return mask;
  }
}
