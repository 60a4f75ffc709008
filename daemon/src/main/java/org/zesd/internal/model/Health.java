package org.zesd.internal.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.zesd.internal.model.readings.DeviceReadings;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;

/** How a device is now. Errors count for an hour, and are only counters after that. */
public record Health(State state, List<HealthReason> reasons) {
  /** Intel's cards begin to throttle between 95 and 100 degrees, and shut down at 125. */
  private static final double HOT_CELSIUS = 95;

  private static final double OVERHEATED_CELSIUS = 105;

  private static final double MANY_CORRECTIONS = 100;
  public static final long SMALLEST_CARD_BYTES = 4L << 30;

  private static final List<Reading> JUDGED =
      List.of(
          Reading.ENERGY,
          Reading.MEMORY_HEALTH,
          Reading.TEMPERATURE,
          Reading.THROTTLED,
          Reading.PORTS_FAILED,
          Reading.RESET_REQUIRED);

  /** From good to bad. */
  public enum State {
    OK,
    WARNING,
    CRITICAL
  }

  /**
   * Judges a device.
   *
   * @param unresponsive whether it has been silent for longer than a restart of the probe takes
   */
  public static Health of(
      boolean up, boolean stale, boolean unresponsive, DeviceReadings readings) {
    Function<Reading, Sample> card = reading -> readings.get(reading, Part.CARD);
    String memory = worstMemory(readings);
    double celsius = highestCelsius(readings);
    boolean overheated = celsius >= OVERHEATED_CELSIUS || isPastItsOwnLimit(readings);
    Sample bar = card.apply(Reading.PCIE_BAR);
    Collection<String> ports = Fabric.verdicts(readings.of(Domain.FABRIC)).values();
    Sample lanes = card.apply(Reading.PCIE_LANES);
    List<String> throttles = new ArrayList<>();
    readings.all(Reading.CLOCK_THROTTLE).forEach(clock -> throttles.addAll(clock.members()));

    List<HealthReason> reasons = new ArrayList<>();
    boolean needsNewerLoader = card.apply(Reading.NEEDS_NEWER_LOADER).isPresent();
    addIf(reasons, HealthReason.LOST, !up && !needsNewerLoader);
    addIf(reasons, HealthReason.OLD_LOADER, needsNewerLoader);
    addIf(reasons, HealthReason.UNRESPONSIVE, up && unresponsive);
    addIf(reasons, HealthReason.SURVIVABILITY_MODE, card.apply(Reading.SURVIVABILITY).number() > 0);
    addIf(reasons, HealthReason.RESET_REQUIRED, card.apply(Reading.RESET_REQUIRED).number() > 0);
    addIf(reasons, HealthReason.MEMORY_CRITICAL, memory.equals("critical"));
    addIf(reasons, HealthReason.MEMORY_REPLACE, memory.equals("replace"));
    addIf(reasons, HealthReason.OVERHEATED, overheated);
    addIf(
        reasons,
        HealthReason.UNCORRECTABLE_ERRORS,
        card.apply(Reading.UNCORRECTABLE_LATELY).number() > 0);
    addIf(reasons, HealthReason.LINK_FAILED, ports.contains("failed"));
    addIf(reasons, HealthReason.STALE, up && stale && !unresponsive);
    addIf(reasons, HealthReason.READINGS_FAILED, lacksAJudgedReading(readings, stale));
    addIf(reasons, HealthReason.MEMORY_DEGRADED, memory.equals("degraded"));
    addIf(reasons, HealthReason.HOT, celsius >= HOT_CELSIUS && !overheated);
    addIf(reasons, HealthReason.THERMAL_THROTTLING, throttles.contains("thermal"));
    addIf(reasons, HealthReason.POWER_SUPPLY_ALERT, throttles.contains("power_supply"));
    addIf(
        reasons,
        HealthReason.CORRECTABLE_ERRORS,
        card.apply(Reading.CORRECTABLE_LATELY).number() > MANY_CORRECTIONS);
    addIf(reasons, HealthReason.LINK_DEGRADED, ports.contains("degraded"));
    addIf(
        reasons,
        HealthReason.PCIE_DEGRADED,
        lanes.isPresent() && lanes.number() < card.apply(Reading.PCIE_BEST_LANES).number());
    addIf(
        reasons,
        HealthReason.PCIE_ISSUES,
        String.valueOf(card.apply(Reading.PCIE_STATUS).text()).endsWith("_issues"));
    addIf(
        reasons,
        HealthReason.SMALL_BAR,
        bar.isPresent()
            && bar.number()
                < Math.max(SMALLEST_CARD_BYTES, card.apply(Reading.MEMORY_SIZE).number()));
    State worst = State.OK;
    for (HealthReason reason : reasons) {
      worst = reason.state().compareTo(worst) > 0 ? reason.state() : worst;
    }
    return new Health(worst, List.copyOf(reasons));
  }

  /** This and the next go by the single parts, since one that fails takes the card's figure. */
  private static String worstMemory(DeviceReadings readings) {
    List<String> wear = Reading.MEMORY_HEALTH.declaration().states();
    String worst = "";
    for (Sample module : readings.all(Reading.MEMORY_HEALTH)) {
      String state = String.valueOf(module.text());
      worst = wear.indexOf(state) > wear.indexOf(worst) ? state : worst;
    }
    return worst;
  }

  private static double highestCelsius(DeviceReadings readings) {
    double highest = 0;
    for (Sample sample : readings.of(Domain.TEMPERATURE)) {
      if (sample.reading() != Reading.SENSOR_CRITICAL
          && sample.number() > highest
          && Part.HEADLINE_SENSORS.containsAll(sample.part().labels())) {
        highest = sample.number();
      }
    }
    return highest;
  }

  private static boolean isPastItsOwnLimit(DeviceReadings readings) {
    for (Sample limit : readings.all(Reading.SENSOR_CRITICAL)) {
      if (limit.isPresent()
          && readings.get(Reading.SENSOR_TEMPERATURE, limit.part()).number() >= limit.number()) {
        return true;
      }
    }
    return false;
  }

  private static boolean lacksAJudgedReading(DeviceReadings readings, boolean stale) {
    for (Reading reading : JUDGED) {
      if (readings.get(reading, Part.CARD).reason() == Reason.FAILED) {
        return true;
      }
    }
    return !stale
        && readings.get(Reading.PORTS_FAILED, Part.CARD).reason() == Reason.STALE
        && !readings.all(Reading.PORT_ID).isEmpty();
  }

  private static void addIf(List<HealthReason> reasons, HealthReason reason, boolean holds) {
    if (holds) {
      reasons.add(reason);
    }
  }

  public boolean isStale() {
    return reasons.contains(HealthReason.STALE) || reasons.contains(HealthReason.UNRESPONSIVE);
  }
}
