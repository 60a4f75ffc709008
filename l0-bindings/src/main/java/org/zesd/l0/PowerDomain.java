package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** A part of a device whose energy is counted. Domains overlap, so never add them up. */
public final class PowerDomain {
  private static final Struct PROPERTIES =
      Struct.typed("zes_power_properties_t", 40, "ZES_STRUCTURE_TYPE_POWER_PROPERTIES", 0xd);
  private static final Struct.Member ON_TILE = PROPERTIES.member("onSubdevice", 16, 1);
  private static final Struct.Member TILE = PROPERTIES.member("subdeviceId", 20, 4);

  private static final Struct EXTENSION =
      Struct.typed(
          "zes_power_ext_properties_t", 32, "ZES_STRUCTURE_TYPE_POWER_EXT_PROPERTIES", 0x28);
  private static final Struct.Member KIND = EXTENSION.member("domain", 16, 4);

  private static final Struct COUNTER = Struct.plain("zes_power_energy_counter_t", 16);
  private static final Struct.Member MICROJOULES = COUNTER.member("energy", 0, 8);
  private static final Struct.Member MICROSECONDS = COUNTER.member("timestamp", 8, 8);

  private static final Struct SUSTAINED = Struct.plain("zes_power_sustained_limit_t", 12);
  private static final Struct.Member ENABLED = SUSTAINED.member("enabled", 0, 1);
  private static final Struct.Member MILLIWATTS = SUSTAINED.member("power", 4, 4);

  private static final Enumeration KINDS =
      new Enumeration("ZES_POWER_DOMAIN_").with(1, "CARD", "PACKAGE", "STACK", "MEMORY", "GPU");

  private final Caller caller;
  private final Pointer handle;
  private final OptionalInt tile;
  private final String kind;

  PowerDomain(Caller caller, Pointer handle) throws LevelZeroException {
    this.caller = caller;
    this.handle = handle;
    this.tile = caller.read("zesPowerGetProperties", handle, PROPERTIES).tile(ON_TILE, TILE);
    this.kind = KINDS.nameOf(readKind(caller, handle));
  }

  private static int readKind(Caller caller, Pointer handle) throws LevelZeroException {
    try {
      return caller
          .readWithExtension("zesPowerGetProperties", handle, PROPERTIES, EXTENSION)
          .get(1)
          .integer(KIND);
    } catch (LevelZeroException e) {
      // A driver that refuses the extension still counts energy.
      if (e.result() == Result.INVALID_ARGUMENT || e.result() == Result.UNSUPPORTED_FEATURE) {
        return 0;
      }
      throw e;
    }
  }

  public OptionalInt tile() {
    return tile;
  }

  /**
   * {@code card}, {@code package}, {@code stack}, {@code memory}, {@code gpu} or {@code unknown}.
   */
  public String kind() {
    return kind;
  }

  public List<PowerLimit> limits() throws LevelZeroException {
    return caller.readAll("zesPowerGetLimitsExt", handle, PowerLimit.STRUCT).stream()
        .map(PowerLimit::new)
        .toList();
  }

  /**
   * The older call, for drivers that lack {@link #limits}. Empty if the limit is off or unknown.
   */
  public OptionalDouble sustainedLimitWatts() throws LevelZeroException {
    StructCopy limit = caller.read("zesPowerGetLimits", handle, SUSTAINED);
    return limit.number(ENABLED) == 0
        ? OptionalDouble.empty()
        : PowerLimit.watts(limit.positive(MILLIWATTS));
  }

  public Energy energy() throws LevelZeroException {
    return new Energy(caller.read("zesPowerGetEnergyCounter", handle, COUNTER));
  }

  /** The driver's raw counter, which can wrap, reset or change its source. */
  public static final class Energy {
    private final StructCopy data;

    private Energy(StructCopy data) {
      this.data = data;
    }

    public double joules() {
      return data.unsigned(MICROJOULES) / 1e6;
    }

    /** When the counter had that value, on a clock of the driver's choice. */
    public double timestampSeconds() {
      return data.unsigned(MICROSECONDS) / 1e6;
    }
  }
}
