package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.OptionalInt;

/** A fan. */
public final class Fan {
  private static final Struct PROPERTIES =
      Struct.typed("zes_fan_properties_t", 48, "ZES_STRUCTURE_TYPE_FAN_PROPERTIES", 0x7);
  private static final Struct.Member ON_TILE = PROPERTIES.member("onSubdevice", 16, 1);
  private static final Struct.Member TILE = PROPERTIES.member("subdeviceId", 20, 4);

  private static final Constant IN_RPM = new Constant("ZES_FAN_SPEED_UNITS_RPM", 0);

  private final Caller caller;
  private final Pointer handle;
  private final StructCopy properties;

  Fan(Caller caller, Pointer handle) throws LevelZeroException {
    this.caller = caller;
    this.handle = handle;
    this.properties = caller.read("zesFanGetProperties", handle, PROPERTIES);
  }

  public OptionalInt tile() {
    return properties.tile(ON_TILE, TILE);
  }

  /** Empty if the driver cannot measure it. */
  public OptionalInt rpm() throws LevelZeroException {
    int rpm =
        caller
            .read("zesFanGetState", handle, IN_RPM.value(), Struct.INT.struct())
            .integer(Struct.INT);
    return rpm >= 0 ? OptionalInt.of(rpm) : OptionalInt.empty();
  }
}
