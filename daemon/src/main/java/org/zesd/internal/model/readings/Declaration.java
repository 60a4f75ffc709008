package org.zesd.internal.model.readings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that the outputs need to know of a reading.
 *
 * @param field its JSON key, with the unit
 * @param onTiles for a reading of the device itself, where each tile's own value appears, if at all
 * @param metric its metric name without {@code ze_}, {@code tile_} and a suffix for its kind
 * @param states the values of a {@link Kind#STATE}, or the members of a {@link Kind#SET}
 */
public record Declaration(
    Kind kind,
    String field,
    String help,
    Group group,
    @Nullable Exposure onTiles,
    Exposure exposure,
    String metric,
    List<String> states,
    @Nullable OtlpName otlp) {

  /** What sort of value a reading has. */
  public enum Kind {
    GAUGE,
    COUNTER,
    /** True or false, held as 1 or 0. */
    FLAG,
    /** One of the states, held as text. */
    STATE,
    /** Any of the states, held as text with commas. */
    SET,
    TEXT
  }

  /** Where a reading appears. Each level includes those before it. */
  public enum Exposure {
    /** Feeds other readings or the inventory. */
    INTERNAL,
    REST,
    FULL,
    BASIC;

    public boolean reaches(Exposure level) {
      return compareTo(level) >= 0;
    }
  }

  static Declaration gauge(String field, String help) {
    return of(Kind.GAUGE, field, help);
  }

  static Declaration counter(String field, String help) {
    return of(Kind.COUNTER, field, help);
  }

  static Declaration flag(String field, String help) {
    return of(Kind.FLAG, field, help);
  }

  static Declaration state(String field, String help, String... states) {
    return of(Kind.STATE, field, help, states);
  }

  static Declaration set(String field, String help, String... members) {
    return of(Kind.SET, field, help, members);
  }

  static Declaration text(String field, String help) {
    return of(Kind.TEXT, field, help);
  }

  private static Declaration of(Kind kind, String field, String help, String... states) {
    return new Declaration(
        kind, field, help, Group.NONE, null, Exposure.FULL, field, List.of(states), null);
  }

  /** Each tile has it too, wherever the card has it so far. */
  Declaration tiled() {
    return new Declaration(kind, field, help, group, exposure, exposure, metric, states, otlp);
  }

  /** A reading of each member of a group, and the name of its metric. */
  Declaration in(Group parts, String name) {
    return new Declaration(kind, field, help, parts, onTiles, exposure, name, states, otlp);
  }

  Declaration in(Group parts) {
    return in(parts, metric).rest();
  }

  /** It is pushed over OTLP too. {@code attributes} are a key and its value, if it needs one. */
  Declaration otlp(String name, String unit, String... attributes) {
    Map<String, String> pair =
        attributes.length == 0 ? Map.of() : Map.of(attributes[0], attributes[1]);
    OtlpName named = new OtlpName(name, unit, pair);
    return new Declaration(kind, field, help, group, onTiles, exposure, metric, states, named);
  }

  Declaration internal() {
    return exposed(Exposure.INTERNAL);
  }

  Declaration rest() {
    return exposed(Exposure.REST);
  }

  Declaration basic() {
    return exposed(Exposure.BASIC);
  }

  private Declaration exposed(Exposure level) {
    return new Declaration(kind, field, help, group, onTiles, level, metric, states, otlp);
  }

  /** Whether the reading of a part appears at a level. */
  public boolean reaches(Exposure level, Part part) {
    Exposure own = group == Group.NONE && part.onTile() ? onTiles : exposure;
    return own != null && own.reaches(level);
  }

  /** The label that names a state or a text in a metric. */
  public Optional<String> valueLabel() {
    return switch (kind) {
      case STATE -> Optional.of(field.endsWith("status") ? "status" : "state");
      case SET -> Optional.of("reason");
      case TEXT -> Optional.of(field);
      default -> Optional.empty();
    };
  }
}
