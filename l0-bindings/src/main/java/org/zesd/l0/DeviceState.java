package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.List;

/** Whether a device needs an administrator. */
public final class DeviceState {
  private static final Struct STRUCT =
      Struct.typed("zes_device_state_t", 24, "ZES_STRUCTURE_TYPE_DEVICE_STATE", 0x15);
  private static final Struct.Member RESET = STRUCT.member("reset", 16, 4);

  private static final Struct EXTENSION =
      Struct.typed("zes_device_ext_state_t", 24, "ZES_STRUCTURE_TYPE_DEVICE_EXT_STATE", 0x20018);
  private static final Struct.Member FLAGS = EXTENSION.member("flags", 16, 4);

  private static final Constant WEDGED = new Constant("ZES_DEVICE_STATE_EXT_FLAG_WEDGED", 2);
  private static final Constant SURVIVABILITY =
      new Constant("ZES_DEVICE_STATE_EXT_FLAG_SURVIVABILITY", 4);

  private final int resetReasons;
  private final int flags;

  private DeviceState(int resetReasons, int flags) {
    this.resetReasons = resetReasons;
    this.flags = flags;
  }

  static DeviceState read(Caller caller, Pointer handle) throws LevelZeroException {
    try {
      List<Filled> both = caller.readWithExtension("zesDeviceGetState", handle, STRUCT, EXTENSION);
      return new DeviceState(both.get(0).integer(RESET), both.get(1).integer(FLAGS));
    } catch (LevelZeroException e) {
      if (e.result() == Result.SURVIVABILITY_MODE_DETECTED) {
        return new DeviceState(0, SURVIVABILITY.value());
      } else if (e.result() == Result.INVALID_ARGUMENT) {
        return new DeviceState(caller.read("zesDeviceGetState", handle, STRUCT).integer(RESET), 0);
      }
      throw e;
    }
  }

  public boolean resetRequired() {
    return resetReasons != 0 || WEDGED.isSetIn(flags);
  }

  /** Whether the firmware has failed, and waits to be flashed. */
  public boolean inSurvivabilityMode() {
    return SURVIVABILITY.isSetIn(flags);
  }
}
