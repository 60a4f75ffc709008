package org.zesd.topology;

/** A part of a card that applications can use as a device of its own. */
public final class Tile {
  private final String id;
  private final int index;
  private final Resources resources;

  Tile(String deviceId, int index, Resources resources) {
    this.id = deviceId + "." + index;
    this.index = index;
    this.resources = resources;
  }

  /** Such as {@code ze0.1}. */
  public String id() {
    return id;
  }

  public int index() {
    return index;
  }

  public Resources resources() {
    return resources;
  }
}
