package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** A clock of a device or a tile. */
public final class FrequencyDomain {
  private static final Struct PROPERTIES =
      Struct.typed("zes_freq_properties_t", 48, "ZES_STRUCTURE_TYPE_FREQ_PROPERTIES", 0x9);
  private static final Struct.Member TYPE = PROPERTIES.member("type", 16, 4);
  private static final Struct.Member ON_TILE = PROPERTIES.member("onSubdevice", 20, 1);
  private static final Struct.Member TILE = PROPERTIES.member("subdeviceId", 24, 4);

  private static final Struct STATE =
      Struct.typed("zes_freq_state_t", 64, "ZES_STRUCTURE_TYPE_FREQ_STATE", 0x1b);
  private static final Struct.Member REQUEST = STATE.member("request", 24, 8);
  private static final Struct.Member ACTUAL = STATE.member("actual", 48, 8);
  private static final Struct.Member THROTTLE = STATE.member("throttleReasons", 56, 4);

  private static final Struct RANGE = Struct.plain("zes_freq_range_t", 16);
  private static final Struct.Member MIN = RANGE.member("min", 0, 8);
  private static final Struct.Member MAX = RANGE.member("max", 8, 8);

  private static final Enumeration TYPES =
      new Enumeration("ZES_FREQ_DOMAIN_").with(0, "GPU", "MEMORY", "MEDIA");
  private static final Enumeration THROTTLES =
      new Enumeration("ZES_FREQ_THROTTLE_REASON_FLAG_")
          .withBits(
              "AVE_PWR_CAP",
              "BURST_PWR_CAP",
              "CURRENT_LIMIT",
              "THERMAL_LIMIT",
              "PSU_ALERT",
              "SW_RANGE",
              "HW_RANGE",
              "VOLTAGE",
              "THERMAL",
              "POWER");

  private final Caller caller;
  private final Pointer handle;
  private final StructCopy properties;

  FrequencyDomain(Caller caller, Pointer handle) throws LevelZeroException {
    this.caller = caller;
    this.handle = handle;
    this.properties = caller.read("zesFrequencyGetProperties", handle, PROPERTIES);
  }

  public OptionalInt tile() {
    return properties.tile(ON_TILE, TILE);
  }

  /** {@code gpu}, {@code memory}, {@code media} or {@code unknown}. */
  public String type() {
    return TYPES.nameOf(properties.integer(TYPE));
  }

  public State state() throws LevelZeroException {
    return new State(caller.read("zesFrequencyGetState", handle, STATE));
  }

  public Range range() throws LevelZeroException {
    return new Range(caller.read("zesFrequencyGetRange", handle, RANGE));
  }

  /** The driver gives -1, with success, for a frequency that it cannot read. */
  private static OptionalDouble hertz(double megahertz) {
    return megahertz >= 0 ? OptionalDouble.of(megahertz * 1e6) : OptionalDouble.empty();
  }

  /** The clock at one moment. */
  public static final class State {
    private final StructCopy data;

    private State(StructCopy data) {
      this.data = data;
    }

    public OptionalDouble actualHertz() {
      return hertz(data.real(ACTUAL));
    }

    public OptionalDouble requestedHertz() {
      return hertz(data.real(REQUEST));
    }

    /** Level Zero's flag names in lower case, such as {@code thermal_limit}. */
    public List<String> throttleReasons() {
      return THROTTLES.namesIn(data.integer(THROTTLE));
    }
  }

  /** The limits that are set for the clock. */
  public static final class Range {
    private final StructCopy data;

    private Range(StructCopy data) {
      this.data = data;
    }

    public OptionalDouble minHertz() {
      return hertz(data.real(MIN));
    }

    public OptionalDouble maxHertz() {
      return hertz(data.real(MAX));
    }
  }
}
