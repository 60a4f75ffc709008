package org.zesd.internal.readings;

import java.util.List;

/** Readings that are taken together, and that fail together when they cannot be listed. */
public enum Domain {
  POWER("power", 1),
  MEMORY("memory", 1),
  ENGINES("engines", 1),
  FREQUENCY("frequency", 1),
  TEMPERATURE("temperature", 1),
  FANS("fans", 1),
  PCIE("pcie", 1),
  FABRIC("fabric", 1),
  PROCESSES("processes", 5),
  LIMITS("power", 10),
  STATE("state", 10),
  FABRIC_ERRORS("fabric", 30),
  RAS("ras", 30),
  ECC("ecc", 60),
  FIRMWARE("firmware", 300);

  public static final List<Domain> ALL = List.of(values());

  private final String flag;
  private final int cadence;

  Domain(String flag, int cadence) {
    this.flag = flag;
    this.cadence = cadence;
  }

  /** Its name in {@code --disable}. */
  public String flag() {
    return flag;
  }

  /** It is read once in this many sampling periods. Slow calls and slow facts are read rarely. */
  public int cadence() {
    return cadence;
  }

  @SuppressWarnings("EnumOrdinal") // The bits never leave one build.
  public int bit() {
    return 1 << ordinal();
  }
}
