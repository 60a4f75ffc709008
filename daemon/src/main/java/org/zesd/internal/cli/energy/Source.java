package org.zesd.internal.cli.energy;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonReader;
import org.zesd.internal.json.JsonWriter;

/**
 * A card or a tile whose energy is counted.
 *
 * @param id may be another's after a restart of the daemon
 */
public record Source(
    String id, @Nullable String bdf, @Nullable String uuid, @Nullable Integer tile) {
  static Source checked(
      String id, @Nullable String bdf, @Nullable String uuid, @Nullable Integer tile)
      throws IOException {
    if (id.isEmpty() || (tile != null && tile < 0)) {
      throw JsonReader.wrong(id.isEmpty() ? "id" : "tile");
    }
    return new Source(id, bdf, uuid, tile);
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
