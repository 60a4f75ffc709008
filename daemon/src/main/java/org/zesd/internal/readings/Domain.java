package org.zesd.internal.readings;

/** Readings that are taken together, and that fail together when they cannot be listed. */
public enum Domain {
  POWER,
  MEMORY,
  FABRIC;

  @SuppressWarnings("EnumOrdinal") // The bits never leave one build.
  public int bit() {
    return 1 << ordinal();
  }
}
