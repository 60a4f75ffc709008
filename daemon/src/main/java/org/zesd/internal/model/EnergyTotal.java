package org.zesd.internal.model;

/**
 * The total of a card or a tile.
 *
 * @param before the point before the newest, which after a restart reaches back over the gap
 */
public record EnergyTotal(String epoch, EnergyPoint before, EnergyPoint newest) {}
