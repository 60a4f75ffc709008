package org.zesd.internal.report;

import java.io.IOException;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonWriter;

/**
 * A card or a tile whose energy is counted.
 *
 * @param id may be another's after a restart of the daemon
 */
public record Source(
    String id, @Nullable String bdf, @Nullable String uuid, @Nullable Integer tile) {
  static Source read(Fields fields) throws IOException {
    OptionalDouble tile = fields.amount("tile");
    return new Source(
        fields.text("id"),
        fields.textOrNull("bdf"),
        fields.textOrNull("uuid"),
        tile.isPresent() ? Integer.valueOf((int) tile.getAsDouble()) : null);
  }

  void write(JsonWriter json) {
    json.field("id", id).field("bdf", bdf).field("uuid", uuid).field("tile", tile);
  }

  /** A lasting name of the card, which the daemon understands. */
  public String card() {
    return bdf != null ? bdf : uuid != null ? uuid : id.replaceFirst("\\.[0-9]+$", "");
  }

  boolean isSame(Source other) {
    return card().equals(other.card()) && Objects.equals(tile, other.tile);
  }

  boolean overlaps(Source other) {
    return isSame(other) || (card().equals(other.card()) && (tile == null || other.tile == null));
  }
}
