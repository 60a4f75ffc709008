package org.zesd.internal.cli;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A device's readings at one time, as {@code zesd dump} prints them. */
record DumpedRow(String time, String device, List<@Nullable Object> values) {
  boolean isBlank() {
    return values.stream().allMatch(Objects::isNull);
  }
}
