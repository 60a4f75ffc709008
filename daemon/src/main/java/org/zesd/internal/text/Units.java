package org.zesd.internal.text;

import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Quantities for people. An unknown one is a dash. */
public final class Units {
  private Units() {}

  public static String of(OptionalDouble value, String unit) {
    return value.isPresent()
        ? String.format(Locale.ROOT, "%.1f %s", value.getAsDouble(), unit)
        : "-";
  }

  public static String bytes(@Nullable Double bytes) {
    if (bytes == null) {
      return "-";
    }
    if (bytes > 0 && bytes < 0x1p20) {
      return (long) Math.ceil(bytes / 0x1p10) + " KiB";
    }
    return bytes < 0x1p30
        ? Math.round(bytes / 0x1p20) + " MiB"
        : String.format(Locale.ROOT, "%.1f GiB", bytes / 0x1p30);
  }

  public static String bytes(OptionalDouble bytes) {
    return bytes(bytes.isPresent() ? bytes.getAsDouble() : null);
  }

  public static String percent(OptionalDouble ratio) {
    return ratio.isPresent() ? Math.round(100 * ratio.getAsDouble()) + "%" : "-";
  }

  public static OptionalDouble optional(@Nullable Double value) {
    return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
  }

  /** As hours, minutes and seconds. */
  public static String clock(double seconds) {
    long whole = (long) seconds;
    return String.format(Locale.ROOT, "%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
  }

  /** With the noun in the singular or the plural. */
  public static String count(double number, String noun) {
    return Math.round(number) + " " + noun + (Math.round(number) == 1 ? "" : "s");
  }
}
