package org.zesd.internal.server.energy;

import java.util.ArrayList;
import java.util.List;
import org.zesd.internal.model.Target;

/** A total, and by how much it counts in a figure. */
public record Term(Target target, double weight) {
  /** A tile without a counter has an equal part of its card's. */
  public static List<Term> own(Target target) {
    return target.energy().isPresent() ? List.of(new Term(target, 1)) : withItsPart(target);
  }

  /**
   * For a tile, with an equal part of the rest of its card, so that the tiles add up to the card.
   */
  public static List<Term> withItsPart(Target target) {
    Target card = Target.of(target.device());
    if (!target.part().onTile() || card.energy().isEmpty()) {
      return List.of(new Term(target, 1));
    }
    double part = 1.0 / card.tiles().size();
    List<Term> terms = new ArrayList<>(List.of(new Term(card, part)));
    if (card.tiles().stream().allMatch(tile -> tile.energy().isPresent())) {
      card.tiles()
          .forEach(
              tile -> terms.add(new Term(tile, (tile.id().equals(target.id()) ? 1 : 0) - part)));
    }
    return terms;
  }
}
