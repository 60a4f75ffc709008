package org.zesd.internal.report;

import java.io.IOException;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;

/**
 * What a job pays for of one card or tile.
 *
 * @param seconds the time for which it held the device, divided among those who held it too
 */
public record Share(OptionalDouble joules, double seconds) {
  /** Null for a report that is no job's, or that an earlier release wrote. */
  static @Nullable Share read(JsonFields json) throws IOException {
    OptionalDouble seconds = json.amount("share_seconds");
    return seconds.isEmpty() ? null : new Share(json.amount("share_joules"), seconds.getAsDouble());
  }

  void write(JsonWriter json) {
    json.field("share_joules", joules).field("share_seconds", seconds);
  }
}
