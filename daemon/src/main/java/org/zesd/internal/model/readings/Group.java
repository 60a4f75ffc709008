package org.zesd.internal.model.readings;

import java.util.List;

/** A kind of part that a device has several of. Each is an array in JSON and labels in metrics. */
public enum Group {
  /** The readings of the card or the tile itself. */
  NONE(),
  POWER_DOMAINS("domain"),
  POWER_LIMITS("domain", "level"),
  ENGINES("engine"),
  FREQUENCIES("domain"),
  TEMPERATURES("sensor"),
  FANS("fan"),
  FABRIC_PORTS("port"),
  RAS("severity", "category"),
  FIRMWARE("name"),
  PROCESSES("pid", "uid", "command");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> labels;

  Group(String... labels) {
    this.labels = List.of(labels);
  }

  /** The names of what tells one part from another on the same tile. */
  public List<String> labels() {
    return labels;
  }

  /** Whether the label is a number, and so a number in JSON too. */
  public boolean isNumbered() {
    return this == FABRIC_PORTS || this == FANS;
  }

  /** Whether these can be the labels of a member. */
  public boolean fits(List<String> values) {
    return values.size() == labels.size()
        && switch (this) {
          case FABRIC_PORTS, FANS -> !values.get(0).isEmpty() && isDigits(values.get(0), 9);
          case PROCESSES -> isDigits(values.get(0), 10) && isDigits(values.get(1), 10);
          default -> true;
        };
  }

  private static boolean isDigits(String text, int most) {
    return text.length() <= most && text.chars().allMatch(c -> c >= '0' && c <= '9');
  }
}
