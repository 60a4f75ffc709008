package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A card, an integrated GPU or an NPU. Every method asks the driver. Calls on one device and its
 * parts wait for each other. Calls on different devices do not, except those about fabric ports.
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

  private static final Struct PCI_STATS = Struct.plain("zes_pci_stats_t", 56);
  private static final Struct.Member TIMESTAMP = PCI_STATS.member("timestamp", 0, 8);
  private static final Struct.Member RECEIVED = PCI_STATS.member("rxCounter", 24, 8);
  private static final Struct.Member SENT = PCI_STATS.member("txCounter", 32, 8);

  /**
   * Intel's driver fills two lists that all devices share, without a lock, as it lists RAS sets.
   */
  private static final Lock RAS_LISTING = new ReentrantLock();

  /** A listing also calls the firmware, and one card's hung firmware must not stop the others. */
  private static final long RAS_LISTING_SECONDS = 2;

  private final Caller caller;
  private final Pointer handle;

  SysmanDevice(Caller caller, Pointer handle) {
    this.caller = caller;
    this.handle = handle;
  }

  /** The same device, for calls that are not to wait for those on this object and its parts. */
  public SysmanDevice independent() {
    return new SysmanDevice(caller.another(), handle);
  }

  public DeviceProperties properties() throws LevelZeroException {
    return new DeviceProperties(
        caller.read("zesDeviceGetProperties", handle, DeviceProperties.STRUCT));
  }

  /** The UUID of each tile, by its index. Unsupported in legacy mode and before loader 1.16. */
  public Map<Integer, UUID> tileUuids() throws LevelZeroException {
    Map<Integer, UUID> uuids = new TreeMap<>();
    for (StructCopy tile : caller.readAll("zesDeviceGetSubDevicePropertiesExp", handle, TILE)) {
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
    synchronized (FabricPort.NETLINK) {
      return caller.enumerate("zesDeviceEnumFabricPorts", handle, FabricPort::new);
    }
  }

  /** The traffic of several of its ports, in one request. One that was missed has timestamp 0. */
  public Map<FabricPort, Traffic> fabricTraffic(List<FabricPort> ports) throws LevelZeroException {
    return ports.isEmpty() ? Map.of() : FabricPort.trafficOf(caller, handle, ports);
  }

  public List<Engine> engines() throws LevelZeroException {
    return caller.enumerate("zesDeviceEnumEngineGroups", handle, Engine::new);
  }

  public List<FrequencyDomain> frequencyDomains() throws LevelZeroException {
    return caller.enumerate("zesDeviceEnumFrequencyDomains", handle, FrequencyDomain::new);
  }

  public List<TemperatureSensor> temperatureSensors() throws LevelZeroException {
    return caller.enumerate("zesDeviceEnumTemperatureSensors", handle, TemperatureSensor::new);
  }

  public List<Fan> fans() throws LevelZeroException {
    return caller.enumerate("zesDeviceEnumFans", handle, Fan::new);
  }

  public List<RasErrorSet> rasErrorSets() throws LevelZeroException {
    boolean locked = lockRasListing();
    try {
      return caller.enumerate("zesDeviceEnumRasErrorSets", handle, RasErrorSet::new);
    } finally {
      if (locked) {
        RAS_LISTING.unlock();
      }
    }
  }

  private static boolean lockRasListing() {
    try {
      return RAS_LISTING.tryLock(RAS_LISTING_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  public List<Firmware> firmware() throws LevelZeroException {
    return caller.enumerate(
        "zesDeviceEnumFirmwares",
        handle,
        (same, one) -> new Firmware(same.read("zesFirmwareGetProperties", one, Firmware.STRUCT)));
  }

  public PciState pciState() throws LevelZeroException {
    return new PciState(caller.read("zesDevicePciGetState", handle, PciState.STRUCT));
  }

  public Traffic pciTraffic() throws LevelZeroException {
    return new Traffic(
        caller.read("zesDevicePciGetStats", handle, PCI_STATS),
        RECEIVED,
        SENT,
        TIMESTAMP,
        OptionalLong.empty());
  }

  public EccState ecc() throws LevelZeroException {
    return new EccState(caller.read("zesDeviceGetEccState", handle, EccState.STRUCT));
  }

  /** Slow: on i915 it creates a GPU context, and on a Max it asks the firmware. */
  public DeviceState state() throws LevelZeroException {
    return DeviceState.read(caller, handle);
  }

  /** Slow: on xe it scans every process. Fails with INVALID_SIZE if the list grows meanwhile. */
  public List<GpuProcess> processes() throws LevelZeroException {
    return caller.readAll("zesDeviceProcessesGetState", handle, GpuProcess.STRUCT).stream()
        .map(GpuProcess::new)
        .toList();
  }
}
