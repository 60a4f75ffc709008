package org.zesd.topology;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The address of a PCI function, such as {@code 0000:18:00.0}. */
public final class PciAddress implements Comparable<PciAddress> {
  private static final Pattern SYNTAX =
      Pattern.compile("(?:(\\p{XDigit}{1,8}):)?(\\p{XDigit}{1,2}):([01]?\\p{XDigit})\\.([0-7])");

  private final long packed;

  private PciAddress(long packed) {
    this.packed = packed;
  }

  /**
   * Builds an address.
   *
   * @param domain read as unsigned
   * @throws IllegalArgumentException if a part is out of range
   */
  public static PciAddress of(int domain, int bus, int device, int function) {
    if (bus >>> 8 != 0 || device >>> 5 != 0 || function >>> 3 != 0) {
      throw new IllegalArgumentException(
          "no PCI address has bus " + bus + ", device " + device + " and function " + function);
    }
    return new PciAddress(Integer.toUnsignedLong(domain) << 16 | bus << 8 | device << 3 | function);
  }

  /** Reads either letter case. An address without a domain is in domain 0. */
  public static Optional<PciAddress> parse(String text) {
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        of(
            parts.group(1) == null ? 0 : Integer.parseUnsignedInt(parts.group(1), 16),
            Integer.parseInt(parts.group(2), 16),
            Integer.parseInt(parts.group(3), 16),
            Integer.parseInt(parts.group(4))));
  }

  public int domain() {
    return (int) (packed >>> 16);
  }

  public int bus() {
    return (int) (packed >>> 8 & 0xff);
  }

  public int device() {
    return (int) (packed >>> 3 & 0x1f);
  }

  public int function() {
    return (int) (packed & 0x7);
  }

  @Override
  public int compareTo(PciAddress other) {
    return Long.compare(packed, other.packed);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PciAddress address && address.packed == packed;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(packed);
  }

  @Override
  public String toString() {
    return hex(domain(), 4) + ":" + hex(bus(), 2) + ":" + hex(device(), 2) + "." + function();
  }

  private static String hex(int value, int digits) {
    String text = Integer.toHexString(value);
    return "0".repeat(Math.max(0, digits - text.length())) + text;
  }
}
