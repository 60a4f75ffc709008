package org.zesd.l0;

import java.util.List;

/** Level Zero's management API. It cannot be closed: Level Zero has no shutdown call. */
public final class Sysman {
  /** The name under which the system's loader is found. */
  public static final String SYSTEM_LOADER = "libze_loader.so.1";

  private final List<SysmanDevice> devices;

  private Sysman(List<SysmanDevice> devices) {
    this.devices = devices;
  }

  /**
   * Starts Sysman, which must be this process's first use of Level Zero. {@code ZES_ENABLE_SYSMAN}
   * is set or removed to suit the mode. Success does not prove that the mode works; an answer from
   * {@link SysmanDevice#properties} does.
   *
   * @param loader a path, or a name for {@code dlopen}
   */
  public static Sysman open(String loader, InitMode mode) throws LevelZeroException {
    boolean legacy = mode == InitMode.LEGACY;
    Drivers.setEnvironment("ZES_ENABLE_SYSMAN", legacy ? "1" : null);
    return new Sysman(
        Drivers.open(
            loader,
            legacy ? "ze" : "zes",
            (caller, handle, driver, index) -> new SysmanDevice(caller, handle)));
  }

  /** The devices of all drivers, in no dependable order. */
  public List<SysmanDevice> devices() {
    return devices;
  }
}
