package org.zesd.l0;

import java.util.OptionalDouble;
import java.util.OptionalLong;

/** One power limit of a domain. */
public final class PowerLimit {
  static final Struct STRUCT =
      Struct.typed(
          "zes_power_limit_ext_desc_t", 48, "ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC", 0x27);
  private static final Struct.Member LEVEL = STRUCT.member("level", 16, 4);
  private static final Struct.Member UNIT = STRUCT.member("limitUnit", 24, 4);
  private static final Struct.Member ALWAYS_ON = STRUCT.member("enabledStateLocked", 28, 1);
  private static final Struct.Member ENABLED = STRUCT.member("enabled", 29, 1);
  private static final Struct.Member MILLIWATTS = STRUCT.member("limit", 40, 4);

  private static final Enumeration LEVELS =
      new Enumeration("ZES_POWER_LEVEL_").with(1, "SUSTAINED", "BURST", "PEAK", "INSTANTANEOUS");
  private static final Constant IN_AMPERES = new Constant("ZES_LIMIT_UNIT_CURRENT", 1);

  private final StructCopy data;

  PowerLimit(StructCopy data) {
    this.data = data;
  }

  /** {@code sustained}, {@code burst}, {@code peak}, {@code instantaneous} or {@code unknown}. */
  public String level() {
    return LEVELS.nameOf(data.integer(LEVEL));
  }

  /** Empty if it is off, unknown, or a current and not a power, as a Max card's peak limit is. */
  public OptionalDouble watts() {
    // Intel's driver leaves "enabled" unset on a limit that cannot be switched off.
    boolean off = data.number(ENABLED) == 0 && data.number(ALWAYS_ON) == 0;
    return off || data.integer(UNIT) == IN_AMPERES.value()
        ? OptionalDouble.empty()
        : watts(data.positive(MILLIWATTS));
  }

  static OptionalDouble watts(OptionalLong milliwatts) {
    return milliwatts.stream().mapToDouble(value -> (double) value / 1e3).findFirst();
  }
}
