package org.zesd.internal.readings;

import java.util.List;

/**
 * All that the outputs need to know of a reading.
 *
 * @param field its JSON key, with the unit
 * @param onTiles for a reading of the device itself, whether each tile has it too
 * @param metric its metric name without {@code ze_}, {@code tile_} and {@code _total}
 * @param states the values that a {@link Kind#STATE} can have
 */
public record Declaration(
    Kind kind,
    String field,
    String help,
    Group group,
    boolean onTiles,
    Exposure exposure,
    String metric,
    List<String> states) {

  /** What sort of value a reading has. */
  public enum Kind {
    GAUGE,
    COUNTER,
    STATE,
    TEXT
  }

  /** Where a reading appears. Each level includes those before it. */
  public enum Exposure {
    /** Feeds other readings or the inventory. */
    INTERNAL,
    REST,
    FULL_METRICS,
    BASIC_METRICS
  }

  static Declaration gauge(String field, String help) {
    return of(Kind.GAUGE, field, help, List.of());
  }

  static Declaration counter(String field, String help) {
    return of(Kind.COUNTER, field, help, List.of());
  }

  static Declaration state(String field, String help, String... states) {
    return of(Kind.STATE, field, help, List.of(states));
  }

  static Declaration text(String field, String help) {
    return of(Kind.TEXT, field, help, List.of());
  }

  private static Declaration of(Kind kind, String field, String help, List<String> states) {
    return new Declaration(kind, field, help, Group.NONE, false, Exposure.REST, field, states);
  }

  Declaration alsoOnTiles() {
    return new Declaration(kind, field, help, group, true, exposure, metric, states);
  }

  Declaration in(Group parts) {
    return new Declaration(kind, field, help, parts, onTiles, exposure, metric, states);
  }

  Declaration internal() {
    return exposed(Exposure.INTERNAL, metric);
  }

  Declaration basic() {
    return exposed(Exposure.BASIC_METRICS, metric);
  }

  Declaration full(String name) {
    return exposed(Exposure.FULL_METRICS, name);
  }

  private Declaration exposed(Exposure level, String name) {
    return new Declaration(kind, field, help, group, onTiles, level, name, states);
  }

  public boolean reaches(Exposure level) {
    return exposure.compareTo(level) >= 0;
  }
}
