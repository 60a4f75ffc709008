package org.zesd.internal.report;

import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Part;

/**
 * A card or a tile whose energy is counted.
 *
 * @param id may be another's after a restart of the daemon
 */
public record Source(
    String id, @Nullable String bdf, @Nullable String uuid, @Nullable Integer tile) {
  private static final int MAX_TILE = 62;

  public static Source of(Target target) {
    return new Source(
        target.id(),
        target.device().bdf(),
        target.device().identity().uuid().toString(),
        target.part().onTile() ? target.part().tile() : null);
  }

  public static Source read(JsonFields json) throws IOException {
    String id = json.get("id", String.class);
    OptionalDouble tile = json.amount("tile");
    if (id.isEmpty() || tile.orElse(0) % 1 != 0 || tile.orElse(0) > MAX_TILE) {
      throw JsonFields.wrong(id.isEmpty() ? "id" : "tile");
    }
    return new Source(
        id,
        json.textOrNull("bdf"),
        json.textOrNull("uuid"),
        tile.isPresent() ? (int) tile.getAsDouble() : null);
  }

  public void write(JsonWriter json) {
    json.field("id", id).field("bdf", bdf).field("uuid", uuid).field("tile", tile);
  }

  /** A lasting name of the card, however the file spells it. */
  public String card() {
    String name = bdf != null ? bdf : uuid != null ? uuid : id.replaceFirst("\\.[0-9]+$", "");
    return name.strip().toLowerCase(Locale.ROOT);
  }

  /** Whether both are one card, or one tile of it, whatever their ids are now. */
  public boolean isSameAs(Source other) {
    return card().equals(other.card()) && tileBits() == other.tileBits();
  }

  /** One bit for a tile, and all of them for a card. */
  public long tileBits() {
    return tile == null ? -1 : 1L << tile;
  }

  public Optional<Target> in(Snapshot snapshot) {
    return Target.all(snapshot.devices()).stream()
        .filter(target -> target.part().tile() == (tile == null ? Part.NO_TILE : tile))
        .filter(target -> target.device().identity().key().equals(card()))
        .findFirst();
  }
}
