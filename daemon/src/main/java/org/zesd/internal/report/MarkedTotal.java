package org.zesd.internal.report;

import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.totals.Gauge;
import org.zesd.internal.os.Text;

/**
 * One source's totals at one time.
 *
 * @param energy null if there is no total, which {@code reason} then explains
 * @param gauges those that are known
 * @param errors null unless they are known
 */
public record MarkedTotal(
    Source source,
    @Nullable String epoch,
    @Nullable Energy energy,
    @Nullable String reason,
    Map<Gauge, Sum> gauges,
    @Nullable Errors errors) {

  /**
   * The joules so far.
   *
   * @param guessed whether the time lay in a gap between samples
   * @param atMost the joules at the next sample, if there had been one
   * @param doubtfulJoules no more than the total had gained in implausible samples by then
   */
  public record Energy(
      double joules,
      double unmeasuredSeconds,
      @Nullable String source,
      boolean guessed,
      OptionalDouble atMost,
      double doubtfulJoules,
      OptionalDouble errorJoules) {}

  /** A gauge added up over time. */
  public record Sum(double amount, double unmeasuredSeconds) {}

  /** Counts by kind. Only those with the same {@code epoch} can be compared. */
  public record Errors(String epoch, Map<String, Double> byKind) {}

  /** Its energy, and that gauge. */
  public MarkedTotal withOnly(Gauge gauge) {
    Sum sum = gauges.get(gauge);
    return new MarkedTotal(
        source, epoch, energy, reason, sum == null ? Map.of() : Map.of(gauge, sum), null);
  }

  public static MarkedTotal read(JsonFields json) throws IOException {
    Energy energy = null;
    String reason = null;
    if (json.amount("energy_joules").isPresent()) {
      json.get("epoch", String.class);
      energy =
          new Energy(
              json.requiredAmount("energy_joules"),
              json.requiredAmount("unmeasured_seconds"),
              json.textOrNull("energy_source"),
              json.find("guessed", Boolean.class).orElse(false),
              json.amount("energy_joules_at_most"),
              json.amount("doubtful_joules").orElse(0),
              json.amount("error_joules"));
    } else {
      JsonFields reasons = json.find("unavailable", JsonFields.class).orElse(null);
      reason = reasons == null ? null : reasons.textOrNull("energy_joules");
      if (reason == null || reason.isEmpty()) {
        throw JsonFields.wrong("energy_joules");
      }
    }
    Map<Gauge, Sum> gauges = new EnumMap<>(Gauge.class);
    for (Gauge gauge : Gauge.ALL) {
      JsonFields sum = json.find(Text.lower(gauge), JsonFields.class).orElse(null);
      if (sum != null) {
        gauges.put(
            gauge, new Sum(sum.requiredAmount("sum"), sum.requiredAmount("unmeasured_seconds")));
      }
    }
    Map<String, Double> counts = Activity.readErrors(json);
    return new MarkedTotal(
        Source.read(json),
        json.textOrNull("epoch"),
        energy,
        reason,
        gauges,
        counts == null ? null : new Errors(json.get("error_epoch", String.class), counts));
  }

  public void write(JsonWriter json) {
    source.write(json);
    json.field("epoch", epoch);
    json.field("energy_joules", energy == null ? null : energy.joules);
    json.field("unmeasured_seconds", energy == null ? null : energy.unmeasuredSeconds);
    json.field("unavailable", reason == null ? Map.of() : Map.of("energy_joules", reason));
    if (energy != null) {
      json.field("energy_source", energy.source).field("guessed", energy.guessed);
      json.field("energy_joules_at_most", energy.atMost).field("error_joules", energy.errorJoules);
      json.fieldIfPresent(
          "doubtful_joules",
          energy.doubtfulJoules > 0 ? Double.valueOf(energy.doubtfulJoules) : null);
    }
    gauges.forEach(
        (gauge, sum) ->
            json.object(
                Text.lower(gauge),
                own ->
                    own.field("sum", sum.amount)
                        .field("unmeasured_seconds", sum.unmeasuredSeconds)));
    if (errors != null) {
      json.field("error_epoch", errors.epoch).field("errors", errors.byKind);
    }
  }
}
