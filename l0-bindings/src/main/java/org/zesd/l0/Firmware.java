package org.zesd.l0;

import java.util.Optional;
import java.util.OptionalInt;

/** One firmware of a device. */
public final class Firmware {
  static final Struct STRUCT =
      Struct.typed("zes_firmware_properties_t", 160, "ZES_STRUCTURE_TYPE_FIRMWARE_PROPERTIES", 0x8);
  private static final Struct.Member ON_TILE = STRUCT.member("onSubdevice", 16, 1);
  private static final Struct.Member TILE = STRUCT.member("subdeviceId", 20, 4);
  private static final Struct.Member NAME = STRUCT.member("name", 25, 64);
  private static final Struct.Member VERSION = STRUCT.member("version", 89, 64);

  private final StructCopy data;

  Firmware(StructCopy data) {
    this.data = data;
  }

  public OptionalInt tile() {
    return data.tile(ON_TILE, TILE);
  }

  public Optional<String> name() {
    return data.text(NAME);
  }

  public Optional<String> version() {
    return data.text(VERSION);
  }
}
