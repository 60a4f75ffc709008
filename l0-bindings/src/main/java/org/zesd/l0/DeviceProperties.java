package org.zesd.l0;

import java.util.Optional;
import java.util.UUID;

/** What a device says of itself. Older drivers leave the numbers at 0 under {@code zesInit}. */
public final class DeviceProperties {
  static final Struct STRUCT =
      Struct.typed("zes_device_properties_t", 776, "ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES", 0x1);
  private static final Struct.Member TYPE = STRUCT.member("core.type", 32, 4);
  private static final Struct.Member VENDOR_ID = STRUCT.member("core.vendorId", 36, 4);
  private static final Struct.Member DEVICE_ID = STRUCT.member("core.deviceId", 40, 4);
  private static final Struct.Member FLAGS = STRUCT.member("core.flags", 44, 4);
  private static final Struct.Member ID = STRUCT.member("core.uuid", 112, 16);
  private static final Struct.Member NAME = STRUCT.member("core.name", 128, 256);
  private static final Struct.Member TILES = STRUCT.member("numSubdevices", 384, 4);
  private static final Struct.Member SERIAL = STRUCT.member("serialNumber", 388, 64);
  private static final Struct.Member BOARD = STRUCT.member("boardNumber", 452, 64);
  private static final Struct.Member BRAND = STRUCT.member("brandName", 516, 64);
  private static final Struct.Member MODEL = STRUCT.member("modelName", 580, 64);
  private static final Struct.Member VENDOR = STRUCT.member("vendorName", 644, 64);
  private static final Struct.Member DRIVER = STRUCT.member("driverVersion", 708, 64);
  static final Enumeration TYPES =
      new Enumeration("ZE_DEVICE_TYPE_").with(1, "GPU", "CPU", "FPGA", "MCA", "VPU");
  static final Constant INTEGRATED = new Constant("ZE_DEVICE_PROPERTY_FLAG_INTEGRATED", 1);

  private final StructCopy data;

  DeviceProperties(StructCopy data) {
    this.data = data;
  }

  /**
   * {@code gpu}, {@code cpu}, {@code fpga}, {@code mca}, {@code vpu} (an NPU) or {@code unknown}.
   */
  public String type() {
    return TYPES.nameOf(data.integer(TYPE));
  }

  public int vendorId() {
    return data.integer(VENDOR_ID);
  }

  public int deviceId() {
    return data.integer(DEVICE_ID);
  }

  public boolean integrated() {
    return INTEGRATED.isSetIn(data.integer(FLAGS));
  }

  /** Prints with byte 0 first. */
  public UUID uuid() {
    return data.uuid(ID);
  }

  /** 0 for a device that is not divided. */
  public int tileCount() {
    return data.integer(TILES);
  }

  public Optional<String> model() {
    return data.text(MODEL).or(() -> data.text(NAME));
  }

  public Optional<String> vendor() {
    return data.text(VENDOR);
  }

  public Optional<String> brand() {
    return data.text(BRAND);
  }

  public Optional<String> serialNumber() {
    return data.text(SERIAL);
  }

  public Optional<String> boardNumber() {
    return data.text(BOARD);
  }

  public Optional<String> driverVersion() {
    return data.text(DRIVER);
  }
}
