package org.zesd.internal.cli.energy;

import java.io.IOException;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonReader;

/** Quantities from a file or a reply, checked so that damage never passes for a measurement. */
final class Amounts {
  private Amounts() {}

  /** It may be null, but never negative or infinite. */
  static OptionalDouble of(String field, @Nullable Double value) throws IOException {
    if (value != null && (value < 0 || !Double.isFinite(value))) {
      throw JsonReader.wrong(field);
    }
    return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
  }
}
