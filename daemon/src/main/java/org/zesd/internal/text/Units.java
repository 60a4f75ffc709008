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
    return bytes == null ? "-" : String.format(Locale.ROOT, "%.1f GiB", bytes / 0x1p30);
  }

  public static String bytes(OptionalDouble bytes) {
    return bytes(bytes.isPresent() ? bytes.getAsDouble() : null);
  }

  public static String percent(OptionalDouble ratio) {
    return ratio.isPresent() ? Math.round(100 * ratio.getAsDouble()) + "%" : "-";
  }
}
