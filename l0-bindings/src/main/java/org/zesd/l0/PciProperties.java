package org.zesd.l0;

/** The address of a device's own PCI function. */
public final class PciProperties {
  static final Struct STRUCT =
      Struct.typed("zes_pci_properties_t", 56, "ZES_STRUCTURE_TYPE_PCI_PROPERTIES", 0x2);
  private static final Struct.Member DOMAIN = STRUCT.member("address.domain", 16, 4);
  private static final Struct.Member BUS = STRUCT.member("address.bus", 20, 4);
  private static final Struct.Member DEVICE = STRUCT.member("address.device", 24, 4);
  private static final Struct.Member FUNCTION = STRUCT.member("address.function", 28, 4);

  private final Filled data;

  PciProperties(Filled data) {
    this.data = data;
  }

  public int domain() {
    return data.integer(DOMAIN);
  }

  public int bus() {
    return data.integer(BUS);
  }

  public int device() {
    return data.integer(DEVICE);
  }

  public int function() {
    return data.integer(FUNCTION);
  }
}
