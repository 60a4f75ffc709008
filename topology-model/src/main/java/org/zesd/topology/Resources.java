package org.zesd.topology;

import java.util.OptionalLong;
import java.util.UUID;

/** What both a device and a tile have: an identity and memory. */
public final class Resources {
  private final UUID uuid;
  private final String memoryType;
  private final OptionalLong memoryBytes;

  private Resources(UUID uuid, String memoryType, OptionalLong memoryBytes) {
    this.uuid = uuid;
    this.memoryType = memoryType;
    this.memoryBytes = memoryBytes;
  }

  /**
   * Starts with nothing known but the identity.
   *
   * @param uuid with Level Zero's byte 0 as its most significant byte
   */
  public static Resources of(UUID uuid) {
    return new Resources(uuid, "unknown", OptionalLong.empty());
  }

  /**
   * Adds memory.
   *
   * @param type Level Zero's name in lower case, such as {@code hbm}
   */
  public Resources withMemory(String type, long bytes) {
    return new Resources(uuid, type, OptionalLong.of(bytes));
  }

  public UUID uuid() {
    return uuid;
  }

  public String memoryType() {
    return memoryType;
  }

  public OptionalLong memoryBytes() {
    return memoryBytes;
  }
}
