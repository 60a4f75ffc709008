package org.zesd.internal.cli.energy;

import java.io.IOException;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.EnergyReply;
import org.zesd.internal.json.JsonReader;
import org.zesd.internal.json.JsonWriter;

/**
 * One source's total at one time.
 *
 * @param reason why there is no total, or null if there is one
 */
public record MarkedTotal(
    Source source,
    @Nullable String epoch,
    OptionalDouble joules,
    OptionalDouble unmeasuredSeconds,
    @Nullable String reason) {
  static MarkedTotal of(Source source, EnergyReply.Entry entry) throws IOException {
    OptionalDouble joules = Amounts.of("energy_joules", entry.energyJoules());
    if (joules.isEmpty()) {
      String reason = entry.unavailable() == null ? null : entry.unavailable().get("energy_joules");
      if (reason == null || reason.isEmpty()) {
        throw JsonReader.wrong("energy_joules");
      }
      return new MarkedTotal(source, null, joules, OptionalDouble.empty(), reason);
    }
    OptionalDouble unmeasured = Amounts.of("unmeasured_seconds", entry.unmeasuredSeconds());
    if (entry.epoch() == null || unmeasured.isEmpty()) {
      throw JsonReader.wrong(entry.epoch() == null ? "epoch" : "unmeasured_seconds");
    }
    return new MarkedTotal(source, entry.epoch(), joules, unmeasured, null);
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
