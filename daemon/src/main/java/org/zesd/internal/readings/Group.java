package org.zesd.internal.readings;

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
}
