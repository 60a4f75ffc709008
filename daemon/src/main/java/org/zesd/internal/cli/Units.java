package org.zesd.internal.cli;

import java.util.Locale;
import java.util.OptionalDouble;
import org.zesd.internal.json.Json;

/** Quantities for people. An unknown one is a dash. */
final class Units {
  private Units() {}

  static String bytes(Json value) {
    OptionalDouble bytes = value.number();
    return bytes.isPresent()
        ? String.format(Locale.ROOT, "%.1f GiB", bytes.getAsDouble() / 0x1p30)
        : "-";
  }
}
