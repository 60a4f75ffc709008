package org.zesd.l0;

/** Why a call failed. More values may be added. */
public enum Result {
  DEVICE_LOST(0x70000001),
  DEVICE_REQUIRES_RESET(0x70000006),
  DEVICE_IN_LOW_POWER_STATE(0x70000007),
  INSUFFICIENT_PERMISSIONS(0x70010000),
  NOT_AVAILABLE(0x70010001),
  DEPENDENCY_UNAVAILABLE(0x70020000),
  UNINITIALIZED(0x78000001),
  UNSUPPORTED_VERSION(0x78000002),
  UNSUPPORTED_FEATURE(0x78000003),
  INVALID_ARGUMENT(0x78000004),
  HANDLE_OBJECT_IN_USE(0x78000006),
  INVALID_SIZE(0x78000008),
  SURVIVABILITY_MODE_DETECTED(0x78000020),
  /** The driver's own UNKNOWN, and every code that has no name here. */
  UNKNOWN(0x7ffffffe),
  /** The loader could not be loaded. */
  LOADER_MISSING(0),
  /** The loader is too old to have the function. */
  SYMBOL_MISSING(0),
  /** The driver reported more items than any real device has. */
  TOO_MANY(0);

  /** The {@code ze_result_t}, or 0 for a failure that is not the driver's answer. */
  final int code;

  Result(int code) {
    this.code = code;
  }

  static Result of(int code) {
    for (Result result : values()) {
      if (result.code == code) {
        return result;
      }
    }
    return UNKNOWN;
  }
}
