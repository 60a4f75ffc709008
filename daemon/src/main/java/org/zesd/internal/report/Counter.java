package org.zesd.internal.report;

import java.io.IOException;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonWriter;

/**
 * One source's total at one time.
 *
 * @param reason why there is no total, or null if there is one
 */
public record Counter(
    Source source,
    @Nullable String epoch,
    OptionalDouble joules,
    OptionalDouble unmeasuredSeconds,
    @Nullable String reason) {
  static Counter read(Source source, Fields fields) throws IOException {
    OptionalDouble joules = fields.amount("energy_joules");
    if (joules.isEmpty()) {
      String reason = fields.json().get("unavailable").get("energy_joules").text("");
      if (reason.isEmpty()) {
        throw Fields.wrong("energy_joules");
      }
      return new Counter(source, null, joules, OptionalDouble.empty(), reason);
    }
    OptionalDouble unmeasured = OptionalDouble.of(fields.number("unmeasured_seconds"));
    return new Counter(source, fields.text("epoch"), joules, unmeasured, null);
  }

  void write(JsonWriter json) {
    source.write(json);
    json.field("epoch", epoch).field("energy_joules", joules);
    json.field("unmeasured_seconds", unmeasuredSeconds);
    json.object(
        "unavailable",
        reasons -> {
          if (reason != null) {
            reasons.field("energy_joules", reason);
          }
        });
  }
}
