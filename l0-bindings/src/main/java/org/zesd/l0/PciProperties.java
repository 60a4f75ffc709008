package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.List;

/** The address of a device's own PCI function, and the most that its link can do. */
public final class PciProperties {
  private static final Struct SYSMAN =
      Struct.typed("zes_pci_properties_t", 56, "ZES_STRUCTURE_TYPE_PCI_PROPERTIES", 0x2);
  private static final Struct CORE =
      Struct.typed("ze_pci_ext_properties_t", 48, "ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES", 0x10008);
  private static final List<Struct.Member> IN_SYSMAN = members(SYSMAN, "gen");
  private static final List<Struct.Member> IN_CORE = members(CORE, "genVersion");

  private final int[] values;

  private PciProperties(StructCopy data, List<Struct.Member> members) {
    values = members.stream().mapToInt(data::integer).toArray();
  }

  private static List<Struct.Member> members(Struct struct, String generation) {
    return List.of(
        struct.member("address.domain", 16, 4),
        struct.member("address.bus", 20, 4),
        struct.member("address.device", 24, 4),
        struct.member("address.function", 28, 4),
        struct.member("maxSpeed." + generation, 32, 4),
        struct.member("maxSpeed.width", 36, 4));
  }

  static PciProperties ofSysman(Caller caller, Pointer handle) throws LevelZeroException {
    return new PciProperties(caller.read("zesDevicePciGetProperties", handle, SYSMAN), IN_SYSMAN);
  }

  static PciProperties ofCore(Caller caller, Pointer handle) throws LevelZeroException {
    return new PciProperties(caller.read("zeDevicePciGetPropertiesExt", handle, CORE), IN_CORE);
  }

  public int domain() {
    return values[0];
  }

  public int bus() {
    return values[1];
  }

  public int device() {
    return values[2];
  }

  public int function() {
    return values[3];
  }

  /** -1 if unknown. Sysman may give the Gen1 x1 link inside the card instead of the true one. */
  public int maxGeneration() {
    return values[4];
  }

  /** -1 if unknown. */
  public int maxLanes() {
    return values[5];
  }
}
