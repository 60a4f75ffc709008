package org.zesd.internal.report;

import java.io.IOException;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;

/**
 * What one source used during a report.
 *
 * @param errorJoules by how much a whole figure can be off, if that is known
 * @param reason why the energy is absent or only a lower bound, or null if it is whole
 * @param energySource the power domain that the energy comes from, if it is known and only one
 * @param share null unless the report is a job's, or this is a tile
 */
public record DeviceReport(
    Source source,
    OptionalDouble joules,
    OptionalDouble errorJoules,
    OptionalDouble watts,
    @Nullable String reason,
    @Nullable String energySource,
    Activity activity,
    @Nullable Share share) {
  /** The one reason that leaves a report complete: the device is not meant to have a counter. */
  public static final String NEEDS_NO_COUNTER = "unsupported";

  public static final String NO_COUNTER = "no_counter";
  public static final String MISSING = "missing";
  public static final String NEW_EPOCH = "new_epoch";
  public static final String UNMEASURED = "unmeasured";
  public static final String SOURCE_CHANGED = "source_changed";
  public static final String IMPLAUSIBLE = "implausible";

  public static DeviceReport unknown(Source source, String reason) {
    return atLeast(source, 0, reason, null);
  }

  public static DeviceReport whole(
      Source source, double joules, double seconds, @Nullable String energySource) {
    OptionalDouble watts = seconds > 0 ? rounded(joules / seconds) : OptionalDouble.empty();
    return new DeviceReport(
        source,
        rounded(joules),
        OptionalDouble.empty(),
        watts,
        null,
        energySource,
        Activity.UNKNOWN,
        null);
  }

  public static DeviceReport atLeast(
      Source source, double joules, String reason, @Nullable String energySource) {
    OptionalDouble bound =
        joules >= 0.001
            ? OptionalDouble.of(Math.floor(joules * 1e3) / 1e3)
            : OptionalDouble.empty();
    return new DeviceReport(
        source,
        bound,
        OptionalDouble.empty(),
        OptionalDouble.empty(),
        reason,
        energySource,
        Activity.UNKNOWN,
        null);
  }

  public DeviceReport with(Activity known) {
    return new DeviceReport(source, joules, errorJoules, watts, reason, energySource, known, share);
  }

  public DeviceReport within(OptionalDouble error) {
    return new DeviceReport(
        source,
        joules,
        error.stream().map(Phase::roundedUp).findAny(),
        watts,
        reason,
        energySource,
        activity,
        share);
  }

  public DeviceReport with(Share own) {
    return new DeviceReport(
        source, joules, errorJoules, watts, reason, energySource, activity, own);
  }

  /** Its share, or all that it drew if the report has no shares. */
  public OptionalDouble billedJoules() {
    return share == null ? joules : share.joules();
  }

  public static OptionalDouble rounded(double value) {
    return OptionalDouble.of(Math.rint(value * 1e3) / 1e3);
  }

  public static OptionalDouble rounded(OptionalDouble value) {
    return value.isPresent() ? rounded(value.getAsDouble()) : value;
  }

  static DeviceReport read(JsonFields json) throws IOException {
    DeviceReport part =
        new DeviceReport(
            Source.read(json),
            json.amount("energy_joules"),
            json.amount("error_joules"),
            json.amount("mean_power_watts"),
            json.textOrNull("reason"),
            json.textOrNull("energy_source"),
            Activity.read(json),
            Share.read(json));
    if (part.joules.isEmpty() && part.reason == null) {
      throw JsonFields.wrong("energy_joules");
    }
    return part;
  }

  public void write(JsonWriter json) {
    source.write(json);
    json.field("energy_joules", joules)
        .field("error_joules", errorJoules)
        .field("mean_power_watts", watts);
    if (share != null) {
      share.write(json);
    }
    json.field("complete", isComplete()).field("reason", reason);
    json.field("energy_source", energySource);
    activity.write(json);
  }

  /**
   * Every card with tiles has two. An integrated GPU, which came with the node, counts as none, and
   * a virtual function as its card.
   */
  public double gpus() {
    return NEEDS_NO_COUNTER.equals(reason) && billedJoules().isEmpty()
        ? 0
        : source.tile() == null ? 1 : 0.5;
  }

  public boolean isComplete() {
    return reason == null || reason.equals(NEEDS_NO_COUNTER);
  }

  /** The reason in words, or nothing. */
  public String explanation() {
    String bound = joules.isPresent() ? ", so it used at least this" : "";
    return switch (Objects.requireNonNullElse(reason, "")) {
      case "" -> "";
      case NEEDS_NO_COUNTER -> "has no energy counter";
      case NO_COUNTER -> "should have an energy counter, and has none";
      case MISSING -> "is gone";
      case NEW_EPOCH -> "has a total that began anew" + bound;
      case UNMEASURED -> "was not measured all the time" + bound;
      case SOURCE_CHANGED -> "changed to another energy counter" + bound;
      case IMPLAUSIBLE -> "has an implausible energy counter" + bound;
      default -> "has no reading (" + reason + ")";
    };
  }
}
