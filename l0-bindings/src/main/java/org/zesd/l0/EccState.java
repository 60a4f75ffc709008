package org.zesd.l0;

/** Whether a device's memory corrects errors. */
public final class EccState {
  static final Struct STRUCT =
      Struct.typed(
          "zes_device_ecc_properties_t", 32, "ZES_STRUCTURE_TYPE_DEVICE_ECC_PROPERTIES", 0x26);
  private static final Struct.Member CURRENT = STRUCT.member("currentState", 16, 4);
  private static final Struct.Member PENDING = STRUCT.member("pendingState", 20, 4);

  private static final Enumeration STATES =
      new Enumeration("ZES_DEVICE_ECC_STATE_").with(1, "ENABLED", "DISABLED");

  private final StructCopy data;

  EccState(StructCopy data) {
    this.data = data;
  }

  /** {@code enabled}, {@code disabled} or {@code unknown}. */
  public String current() {
    return STATES.nameOf(data.integer(CURRENT));
  }

  /** What it will be after the next reset. */
  public String pending() {
    return STATES.nameOf(data.integer(PENDING));
  }
}
