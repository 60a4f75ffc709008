package org.zesd.internal.model;

/** Every reason for a device not to be ok, declared once, the critical ones first. */
public enum HealthReason {
  LOST(Health.State.CRITICAL, "The card is missing, or the driver no longer answers for it."),
  OLD_LOADER(Health.State.CRITICAL, "The Level Zero loader is too old to read the card."),
  UNRESPONSIVE(Health.State.CRITICAL, "Its readings have been stale for 30 s."),
  SURVIVABILITY_MODE(Health.State.CRITICAL, "Its firmware has failed, and waits to be flashed."),
  RESET_REQUIRED(Health.State.CRITICAL, "It is wedged, or needs a reset for another reason."),
  MEMORY_CRITICAL(Health.State.CRITICAL, "A memory module has no spare banks left."),
  MEMORY_REPLACE(
      Health.State.CRITICAL, "A memory module is worn out, and the card should be replaced."),
  OVERHEATED(
      Health.State.CRITICAL,
      "The GPU or its memory has reached 105 °C, or the card's own critical temperature."),
  UNCORRECTABLE_ERRORS(
      Health.State.CRITICAL, "It has had a new uncorrectable hardware error in the last hour."),
  LINK_FAILED(
      Health.State.CRITICAL, "An Xe Link port has failed, or was up and has been switched off."),
  STALE(Health.State.WARNING, "It has not answered for three periods."),
  READINGS_FAILED(Health.State.WARNING, "One of the readings that health is judged by has failed."),
  MEMORY_DEGRADED(Health.State.WARNING, "A memory module has had many correctable errors."),
  HOT(Health.State.WARNING, "The GPU or its memory is at 95 °C or more."),
  THERMAL_THROTTLING(Health.State.WARNING, "Heat holds a clock down."),
  POWER_SUPPLY_ALERT(
      Health.State.WARNING,
      "The power supply holds a clock down. Intel's driver does not report this today."),
  CORRECTABLE_ERRORS(Health.State.WARNING, "It has corrected over 100 errors in the last hour."),
  LINK_DEGRADED(
      Health.State.WARNING,
      "An Xe Link port is degraded, has lost lanes, or was up and is now in an unknown state."),
  PCIE_DEGRADED(
      Health.State.WARNING,
      "The PCIe link has fewer lanes than both the card and its slot can do."),
  PCIE_ISSUES(
      Health.State.WARNING,
      "The PCIe link is unstable or of poor quality. Intel's driver does not report this today."),
  SMALL_BAR(
      Health.State.WARNING,
      "The host cannot address all of its memory, since Resizable BAR is off.");

  public static final String SMALL_BAR_FIX =
      "turn on Above 4G Decoding and Resizable BAR in the firmware setup";

  private final Health.State state;
  private final String meaning;

  HealthReason(Health.State state, String meaning) {
    this.state = state;
    this.meaning = meaning;
  }

  public Health.State state() {
    return state;
  }

  public String meaning() {
    return meaning;
  }
}
