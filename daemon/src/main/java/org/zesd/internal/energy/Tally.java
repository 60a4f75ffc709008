package org.zesd.internal.energy;

/**
 * The total of a card or a tile.
 *
 * @param before the point before the newest, which after a restart reaches back over the gap
 */
public record Tally(String epoch, Point before, Point newest) {}
