package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.OptionalInt;

/** A temperature, which is mostly the highest or lowest of several sensors. */
public final class TemperatureSensor {
  private static final Struct PROPERTIES =
      Struct.typed("zes_temp_properties_t", 48, "ZES_STRUCTURE_TYPE_TEMP_PROPERTIES", 0x14);
  private static final Struct.Member TYPE = PROPERTIES.member("type", 16, 4);
  private static final Struct.Member ON_TILE = PROPERTIES.member("onSubdevice", 20, 1);
  private static final Struct.Member TILE = PROPERTIES.member("subdeviceId", 24, 4);

  private static final Enumeration TYPES =
      new Enumeration("ZES_TEMP_SENSORS_")
          .with(0, "GLOBAL", "GPU", "MEMORY", "GLOBAL_MIN", "GPU_MIN", "MEMORY_MIN")
          .with(6, "GPU_BOARD", "GPU_BOARD_MIN", "VOLTAGE_REGULATOR");

  private final Caller caller;
  private final Pointer handle;
  private final StructCopy properties;

  TemperatureSensor(Caller caller, Pointer handle) throws LevelZeroException {
    this.caller = caller;
    this.handle = handle;
    this.properties = caller.read("zesTemperatureGetProperties", handle, PROPERTIES);
  }

  public OptionalInt tile() {
    return properties.tile(ON_TILE, TILE);
  }

  /** Level Zero's name in lower case, such as {@code gpu} or {@code memory_min}. */
  public String type() {
    return TYPES.nameOf(properties.integer(TYPE));
  }

  public double celsius() throws LevelZeroException {
    return caller
        .read("zesTemperatureGetState", handle, Struct.DOUBLE.struct())
        .real(Struct.DOUBLE);
  }
}
