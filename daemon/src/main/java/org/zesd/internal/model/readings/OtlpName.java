package org.zesd.internal.model.readings;

import java.util.Map;

/**
 * What a reading of a card is called in OpenTelemetry's hardware conventions.
 *
 * @param attributes those that tell it from other readings of that name
 */
public record OtlpName(String name, String unit, Map<String, String> attributes) {
  /** A tile's has a name of its own, so that a plain sum counts nothing twice. */
  public String nameFor(Part part) {
    return part.onTile() ? name.replaceFirst("^hw\\.(gpu\\.)?", "zesd.tile.") : name;
  }
}
