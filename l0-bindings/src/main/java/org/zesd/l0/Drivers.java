package org.zesd.l0;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts the loader and walks all its drivers. */
final class Drivers {
  /** Builds the Java side of a device, given its place in the loader's lists. */
  interface DeviceWrapper<T> {
    T wrap(Caller caller, Pointer handle, int driverIndex, int deviceIndex)
        throws LevelZeroException;
  }

  private Drivers() {}

  /**
   * Lists the devices of every driver that answers.
   *
   * @param api the prefix of the functions to use: {@code ze} or {@code zes}
   */
  static <T> List<T> open(String loaderPath, String api, DeviceWrapper<T> wrapper)
      throws LevelZeroException {
    Loader loader = Loader.load(loaderPath);
    Caller caller = new Caller(loader);
    caller.init(api + "Init");
    List<Pointer> drivers = caller.enumerate(api + "DriverGet", null, Drivers::bare);
    List<T> devices = new ArrayList<>();
    LevelZeroException failure = null;
    for (int driver = 0; driver < drivers.size(); driver++) {
      try {
        int index = 0;
        for (Pointer device :
            caller.enumerate(api + "DeviceGet", drivers.get(driver), Drivers::bare)) {
          devices.add(wrapper.wrap(new Caller(loader), device, driver, index++));
        }
      } catch (LevelZeroException e) {
        failure = e; // A broken NPU driver must not hide the GPUs.
      }
    }
    if (devices.isEmpty() && failure != null) {
      throw failure;
    }
    return List.copyOf(devices);
  }

  /** Edits the C environment, which the driver reads and Java's own copy does not reach. */
  static void setEnvironment(String name, @Nullable String value) {
    NativeLibrary libc = NativeLibrary.getProcess();
    if (value == null) {
      libc.getFunction("unsetenv").invokeInt(new Object[] {name});
    } else {
      libc.getFunction("setenv").invokeInt(new Object[] {name, value, 1});
    }
  }

  private static Pointer bare(Caller caller, Pointer handle) {
    return handle;
  }
}
