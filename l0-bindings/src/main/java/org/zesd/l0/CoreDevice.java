package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.List;
import java.util.UUID;

/**
 * A device or a tile as applications see it, through the core API. {@code zeInit} creates contexts
 * and holds the GPU until the process ends, so ask in a process that exits.
 */
public final class CoreDevice {
  private static final Struct PROPERTIES =
      Struct.typed("ze_device_properties_t", 368, "ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES", 0x3);
  private static final Struct.Member TYPE = PROPERTIES.member("type", 16, 4);
  private static final Struct.Member FLAGS = PROPERTIES.member("flags", 28, 4);
  private static final Struct.Member THREADS = PROPERTIES.member("numThreadsPerEU", 56, 4);
  private static final Struct.Member EUS = PROPERTIES.member("numEUsPerSubslice", 64, 4);
  private static final Struct.Member SUBSLICES = PROPERTIES.member("numSubslicesPerSlice", 68, 4);
  private static final Struct.Member SLICES = PROPERTIES.member("numSlices", 72, 4);
  private static final Struct.Member ID = PROPERTIES.member("uuid", 96, 16);

  private static final Struct QUEUE_GROUP =
      Struct.typed(
          "ze_command_queue_group_properties_t",
          40,
          "ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES",
          0x6);
  private static final Struct.Member QUEUE_FLAGS = QUEUE_GROUP.member("flags", 16, 4);
  private static final Struct.Member QUEUES = QUEUE_GROUP.member("numQueues", 32, 4);

  private final Caller caller;
  private final Pointer handle;
  private final int driverIndex;
  private final int index;
  private final StructCopy properties;

  private CoreDevice(Caller caller, Pointer handle, int driverIndex, int index)
      throws LevelZeroException {
    this.caller = caller;
    this.handle = handle;
    this.driverIndex = driverIndex;
    this.index = index;
    this.properties = caller.read("zeDeviceGetProperties", handle, PROPERTIES);
  }

  /** Calls {@code zeInit}, without Sysman, and lists the devices of all drivers in their order. */
  public static List<CoreDevice> list(String loader) throws LevelZeroException {
    Drivers.setEnvironment("ZES_ENABLE_SYSMAN", null);
    return Drivers.open(loader, "ze", CoreDevice::new);
  }

  /** The place of its driver in {@code zeDriverGet}. */
  public int driverIndex() {
    return driverIndex;
  }

  /** Its place in {@code zeDeviceGet}; for a tile, its card's. */
  public int index() {
    return index;
  }

  /** As {@link DeviceProperties#type}. */
  public String type() {
    return DeviceProperties.TYPES.nameOf(properties.integer(TYPE));
  }

  public boolean integrated() {
    return DeviceProperties.INTEGRATED.isSetIn(properties.integer(FLAGS));
  }

  public UUID uuid() {
    return properties.uuid(ID);
  }

  public int slices() {
    return properties.integer(SLICES);
  }

  public int subslicesPerSlice() {
    return properties.integer(SUBSLICES);
  }

  public int eusPerSubslice() {
    return properties.integer(EUS);
  }

  public int threadsPerEu() {
    return properties.integer(THREADS);
  }

  public PciProperties pci() throws LevelZeroException {
    return PciProperties.ofCore(caller, handle);
  }

  public List<CoreDevice> tiles() throws LevelZeroException {
    return caller.enumerate(
        "zeDeviceGetSubDevices",
        handle,
        (same, tile) -> new CoreDevice(same, tile, driverIndex, index));
  }

  public List<QueueGroup> queueGroups() throws LevelZeroException {
    return caller.readAll("zeDeviceGetCommandQueueGroupProperties", handle, QUEUE_GROUP).stream()
        .map(QueueGroup::new)
        .toList();
  }

  /** Command queues that can do the same things. */
  public static final class QueueGroup {
    private final StructCopy data;

    private QueueGroup(StructCopy data) {
      this.data = data;
    }

    public int queues() {
      return data.integer(QUEUES);
    }

    /** Level Zero's {@code ze_command_queue_group_property_flags_t}. */
    public int flags() {
      return data.integer(QUEUE_FLAGS);
    }
  }
}
