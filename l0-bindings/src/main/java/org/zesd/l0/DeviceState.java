package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.List;

/** Whether a device needs an administrator. */
public final class DeviceState {
  private static final Struct STRUCT =
      Struct.typed("zes_device_state_t", 24, "ZES_STRUCTURE_TYPE_DEVICE_STATE", 0x15);
  private static final Struct.Member RESET = STRUCT.member("reset", 16, 4);
  private static final Struct.Member REPAIRED = STRUCT.member("repaired", 20, 4);
  private static final Constant FOR_REPAIR = new Constant("ZES_RESET_REASON_FLAG_REPAIR", 2);
  private static final Constant PERFORMED = new Constant("ZES_REPAIR_STATUS_PERFORMED", 2);

  private static final Struct EXTENSION =
      Struct.typed("zes_device_ext_state_t", 24, "ZES_STRUCTURE_TYPE_DEVICE_EXT_STATE", 0x20018);
  private static final Struct.Member FLAGS = EXTENSION.member("flags", 16, 4);

  private static final Constant WEDGED = new Constant("ZES_DEVICE_STATE_EXT_FLAG_WEDGED", 2);
  private static final Constant SURVIVABILITY =
      new Constant("ZES_DEVICE_STATE_EXT_FLAG_SURVIVABILITY", 4);

  /** Intel's own two flags: the PCI device is gone, and no kernel driver is bound. */
  private static final int LOST = 1 << 4 | 1 << 5;

  private final int resetReasons;
  private final int flags;

  private DeviceState(int resetReasons, int flags) {
    this.resetReasons = resetReasons;
    this.flags = flags;
  }

  static DeviceState read(Caller caller, Pointer handle) throws LevelZeroException {
    try {
      List<StructCopy> both =
          caller.readWithExtension("zesDeviceGetState", handle, STRUCT, EXTENSION);
      return new DeviceState(resetReasons(both.get(0)), both.get(1).integer(FLAGS));
    } catch (LevelZeroException e) {
      if (e.result() == Result.SURVIVABILITY_MODE_DETECTED) {
        return new DeviceState(0, SURVIVABILITY.value());
      } else if (e.result() == Result.INVALID_ARGUMENT) {
        return new DeviceState(resetReasons(caller.read("zesDeviceGetState", handle, STRUCT)), 0);
      }
      throw e;
    }
  }

  /** Intel's driver asks for a reset to repair whenever the firmware has applied a repair. */
  private static int resetReasons(StructCopy state) {
    boolean repaired = state.integer(REPAIRED) == PERFORMED.value();
    return state.integer(RESET) & ~(repaired ? FOR_REPAIR.value() : 0);
  }

  /** Whether the device has left the bus, or its kernel driver. */
  public boolean isLost() {
    return (flags & LOST) != 0;
  }

  public boolean resetRequired() {
    return resetReasons != 0 || WEDGED.isSetIn(flags);
  }

  /** Whether the firmware has failed, and waits to be flashed. */
  public boolean inSurvivabilityMode() {
    return SURVIVABILITY.isSetIn(flags);
  }
}
