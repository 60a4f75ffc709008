package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * A card, an integrated GPU or an NPU. Every method asks the driver. Calls on one device and its
 * parts wait for each other; calls on different devices do not.
 */
public final class SysmanDevice {
  private static final Struct TILE =
      Struct.typed(
          "zes_subdevice_exp_properties_t",
          40,
          "ZES_STRUCTURE_TYPE_SUBDEVICE_EXP_PROPERTIES",
          0x20004);
  private static final Struct.Member TILE_INDEX = TILE.member("subdeviceId", 16, 4);
  private static final Struct.Member TILE_UUID = TILE.member("uuid", 20, 16);

  private final Caller caller;
  private final Pointer handle;

  SysmanDevice(Caller caller, Pointer handle) {
    this.caller = caller;
    this.handle = handle;
  }

  public DeviceProperties properties() throws LevelZeroException {
    return new DeviceProperties(
        caller.read("zesDeviceGetProperties", handle, DeviceProperties.STRUCT));
  }

  /** The UUID of each tile, by its index. Unsupported in legacy mode and before loader 1.16. */
  public Map<Integer, UUID> tileUuids() throws LevelZeroException {
    Map<Integer, UUID> uuids = new TreeMap<>();
    for (Filled tile : caller.readAll("zesDeviceGetSubDevicePropertiesExp", handle, TILE)) {
      uuids.put(tile.integer(TILE_INDEX), tile.uuid(TILE_UUID));
    }
    return uuids;
  }

  public PciProperties pci() throws LevelZeroException {
    return PciProperties.ofSysman(caller, handle);
  }

  public List<MemoryModule> memoryModules() throws LevelZeroException {
    return caller.enumerate("zesDeviceEnumMemoryModules", handle, MemoryModule::new);
  }

  public List<PowerDomain> powerDomains() throws LevelZeroException {
    return caller.enumerate("zesDeviceEnumPowerDomains", handle, PowerDomain::new);
  }

  public List<FabricPort> fabricPorts() throws LevelZeroException {
    return caller.enumerate("zesDeviceEnumFabricPorts", handle, FabricPort::new);
  }
}
