package org.zesd.l0;

/** The PCIe link at one moment. */
public final class PciState {
  static final Struct STRUCT =
      Struct.typed("zes_pci_state_t", 48, "ZES_STRUCTURE_TYPE_PCI_STATE", 0x17);
  private static final Struct.Member STATUS = STRUCT.member("status", 16, 4);
  private static final Struct.Member GENERATION = STRUCT.member("speed.gen", 32, 4);
  private static final Struct.Member LANES = STRUCT.member("speed.width", 36, 4);

  private static final Enumeration STATUSES =
      new Enumeration("ZES_PCI_LINK_STATUS_").with(1, "GOOD", "QUALITY_ISSUES", "STABILITY_ISSUES");

  private final StructCopy data;

  PciState(StructCopy data) {
    this.data = data;
  }

  /** {@code good}, {@code quality_issues}, {@code stability_issues} or {@code unknown}. */
  public String status() {
    return STATUSES.nameOf(data.integer(STATUS));
  }

  /** -1 if unknown. */
  public int generation() {
    return data.integer(GENERATION);
  }

  /** -1 if unknown. */
  public int lanes() {
    return data.integer(LANES);
  }
}
