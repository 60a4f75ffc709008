package org.zesd.internal.server.books;

import java.util.List;
import java.util.stream.IntStream;
import org.zesd.internal.server.energy.Used;

/**
 * Who pays for what a card used while the same jobs held it. A tile's own energy goes to its
 * holders. The rest of the card's goes in equal parts to the tiles that are held.
 */
final class Split {
  /**
   * One holder.
   *
   * @param tileBits as in {@link Source#tileBits}
   * @param weight how much of a tile it pays for, against the tile's other holders, unless all have
   *     0
   */
  record Claim(long tileBits, double weight) {
    boolean holds(int tile) {
      return (tileBits >> tile & 1) != 0;
    }
  }

  /**
   * One holder's part.
   *
   * @param ofTheTime how much of the time that it held its device is billed to it
   * @param crowd the most holders that any of its tiles had
   */
  record Portion(double joules, double ofTheTime, int crowd) {}

  private final int[] holders;
  private final double[] weights;
  private final double[] joules;
  private final boolean isSure;

  /** {@code tiles} has one entry for each tile, or just the card's if it is held only whole. */
  Split(Used card, List<Used> tiles, List<Claim> claims) {
    holders = new int[tiles.size()];
    weights = new double[tiles.size()];
    joules = new double[tiles.size()];
    for (Claim claim : claims) {
      for (int tile = 0; tile < tiles.size(); tile++) {
        holders[tile] += claim.holds(tile) ? 1 : 0;
        weights[tile] += claim.holds(tile) ? claim.weight : 0;
      }
    }
    int[] held = IntStream.range(0, tiles.size()).filter(tile -> holders[tile] > 0).toArray();
    List<Used> ofHeld = IntStream.of(held).mapToObj(tiles::get).toList();
    double own = ofHeld.stream().mapToDouble(Used::joules).sum();
    // What a tile's counter has missed would otherwise pass for the common part.
    boolean isRestKnown =
        held.length == 1
            || ofHeld.stream().allMatch(Used::isWhole)
            || ofHeld.stream().allMatch(Used::hasNoCounter);
    double rest = isRestKnown ? Math.max(0, card.joules() - own) : 0;
    double scale = own > card.joules() ? card.joules() / own : 1;
    for (int tile : held) {
      joules[tile] = scale * tiles.get(tile).joules() + rest / held.length;
    }
    isSure = card.isWhole() && isRestKnown;
  }

  /** If not, the portions are lower bounds. */
  boolean isSure() {
    return isSure;
  }

  Portion of(Claim claim) {
    double sum = 0;
    double time = 0;
    int tiles = 0;
    int crowd = 1;
    for (int tile = 0; tile < holders.length; tile++) {
      if (claim.holds(tile)) {
        sum +=
            weights[tile] > 0
                ? joules[tile] * claim.weight / weights[tile]
                : joules[tile] / holders[tile];
        time += 1.0 / holders[tile];
        tiles++;
        crowd = Math.max(crowd, holders[tile]);
      }
    }
    return new Portion(sum, time / tiles, crowd);
  }
}
