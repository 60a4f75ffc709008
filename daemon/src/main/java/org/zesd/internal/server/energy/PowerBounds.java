package org.zesd.internal.server.energy;

/**
 * What a card, or one of its tiles, can draw.
 *
 * @param limitWatts the highest power limit that the card has had, or 0 if that is unknown
 * @param ratedWatts the most that a card of its family is built for
 * @param busy whether its engines are at work now
 */
record PowerBounds(double limitWatts, double ratedWatts, boolean busy) {
  /** A card can burst above its limit, and a low limit can be lifted before we read it again. */
  double mostWatts() {
    return limitWatts > 0 ? Math.max(2 * limitWatts, ratedWatts) : 2 * ratedWatts;
  }

  /** What it can keep up, given the highest draw that has been seen. */
  double fullWatts(double peakWatts) {
    return limitWatts > 0 ? Math.max(limitWatts, peakWatts) : mostWatts();
  }
}
