package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** The memory of a tile, or of a device that has no tiles. */
public final class MemoryModule {
  private static final Struct PROPERTIES =
      Struct.typed("zes_mem_properties_t", 48, "ZES_STRUCTURE_TYPE_MEM_PROPERTIES", 0xb);
  private static final Struct.Member TYPE = PROPERTIES.member("type", 16, 4);
  private static final Struct.Member ON_TILE = PROPERTIES.member("onSubdevice", 20, 1);
  private static final Struct.Member TILE = PROPERTIES.member("subdeviceId", 24, 4);
  private static final Struct.Member LOCATION = PROPERTIES.member("location", 28, 4);
  private static final Struct.Member PHYSICAL_SIZE = PROPERTIES.member("physicalSize", 32, 8);

  private static final Struct STATE =
      Struct.typed("zes_mem_state_t", 40, "ZES_STRUCTURE_TYPE_MEM_STATE", 0x1e);
  private static final Struct.Member HEALTH = STATE.member("health", 16, 4);
  private static final Struct.Member FREE = STATE.member("free", 24, 8);
  private static final Struct.Member SIZE = STATE.member("size", 32, 8);

  private static final Struct BANDWIDTH = Struct.plain("zes_mem_bandwidth_t", 32);
  private static final Struct.Member READ = BANDWIDTH.member("readCounter", 0, 8);
  private static final Struct.Member WRITTEN = BANDWIDTH.member("writeCounter", 8, 8);
  private static final Struct.Member MAX_BANDWIDTH = BANDWIDTH.member("maxBandwidth", 16, 8);
  private static final Struct.Member TIMESTAMP = BANDWIDTH.member("timestamp", 24, 8);

  private static final Constant IN_HOST = new Constant("ZES_MEM_LOC_SYSTEM", 0);
  private static final Enumeration TYPES =
      new Enumeration("ZES_MEM_TYPE_")
          .with(0, "HBM", "DDR", "DDR3", "DDR4", "DDR5", "LPDDR", "LPDDR3", "LPDDR4", "LPDDR5")
          .with(0xe, "GDDR4", "GDDR5", "GDDR5X", "GDDR6", "GDDR6X", "GDDR7", "LPDDR5X")
          .with(0x15, "HBM2", "DDR2", "HBM2E", "HBM3", "HBM3E", "HBM4", "LPDDR6");
  private static final Enumeration HEALTHS =
      new Enumeration("ZES_MEM_HEALTH_").with(1, "OK", "DEGRADED", "CRITICAL", "REPLACE");

  private final Caller caller;
  private final Pointer handle;
  private final StructCopy properties;

  MemoryModule(Caller caller, Pointer handle) throws LevelZeroException {
    this.caller = caller;
    this.handle = handle;
    this.properties = caller.read("zesMemoryGetProperties", handle, PROPERTIES);
  }

  public OptionalInt tile() {
    return properties.tile(ON_TILE, TILE);
  }

  /** Level Zero's name in lower case, such as {@code hbm} or {@code gddr6}; or {@code unknown}. */
  public String type() {
    return TYPES.nameOf(properties.integer(TYPE));
  }

  /** Whether this is the host's RAM, as an integrated GPU reports it. */
  public boolean isHostMemory() {
    return properties.integer(LOCATION) == IN_HOST.value();
  }

  /** Empty on i915, where {@link State#sizeBytes} is all there is. */
  public OptionalLong physicalBytes() {
    return properties.positive(PHYSICAL_SIZE);
  }

  /** On a Max this asks the firmware first, and does not return while that hangs. */
  public State state() throws LevelZeroException {
    return new State(caller.read("zesMemoryGetState", handle, STATE));
  }

  public Traffic traffic() throws LevelZeroException {
    StructCopy data = caller.read("zesMemoryGetBandwidth", handle, BANDWIDTH);
    return new Traffic(data, READ, WRITTEN, TIMESTAMP, data.positive(MAX_BANDWIDTH));
  }

  /** The module at one moment. */
  public static final class State {
    private final StructCopy data;

    private State(StructCopy data) {
      this.data = data;
    }

    /** How much can be allocated in all. */
    public long sizeBytes() {
      return data.number(SIZE);
    }

    public long freeBytes() {
      return data.number(FREE);
    }

    /** {@code ok}, {@code degraded}, {@code critical}, {@code replace} or {@code unknown}. */
    public String health() {
      return HEALTHS.nameOf(data.integer(HEALTH));
    }
  }
}
