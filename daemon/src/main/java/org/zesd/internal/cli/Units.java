package org.zesd.internal.cli;

import java.util.Locale;
import java.util.OptionalDouble;
import org.zesd.internal.json.Json;

/** Quantities for people. An unknown one is a dash. */
final class Units {
  private Units() {}

  static String bytes(Json value) {
    OptionalDouble bytes = value.number();
    return bytes.isPresent() ? bytes(bytes.getAsDouble()) : "-";
  }

  static String of(OptionalDouble value, String unit) {
    return value.isPresent()
        ? String.format(Locale.ROOT, "%.1f %s", value.getAsDouble(), unit)
        : "-";
  }

  static String bytes(double bytes) {
    return String.format(Locale.ROOT, "%.1f GiB", bytes / 0x1p30);
  }
}
