package org.zesd.internal.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.Details;
import org.zesd.internal.client.Inventory;
import org.zesd.internal.client.Links;
import org.zesd.internal.client.Telemetry;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;

/** All about one card, for people. A line whose reading is missing says why. */
final class CardSheet {
  private final Inventory.Card card;
  private final Details now;
  private final Table table;

  private CardSheet(Inventory.Card card, Details now) {
    this.card = card;
    this.now = now;
    table = new Table(card.id(), Objects.requireNonNullElse(card.model(), "unknown model"));
  }

  static Table of(Inventory.Card card, Details now, Links fabric) {
    CardSheet sheet = new CardSheet(card, now);
    sheet.addIdentity();
    sheet.addSettings();
    sheet.addState();
    for (Links.Link link : fabric.links()) {
      if (now.parts().stream().anyMatch(part -> List.of(link.a(), link.b()).contains(part.id()))) {
        Double bandwidth = link.bandwidthBytesPerSecond();
        String speed =
            bandwidth == null ? "" : ", " + Units.of(OptionalDouble.of(bandwidth / 1e9), "GB/s");
        sheet.table.add("Link", link.a() + " - " + link.b() + ": " + link.status() + speed);
      }
    }
    return sheet.table;
  }

  private void addIdentity() {
    addIfKnown("Address", card.bdf());
    addIfKnown("UUID", card.uuid());
    addIfKnown("Serial number", card.serialNumber());
    addIfKnown("Device files", card.drmNodes() == null ? null : String.join(", ", card.drmNodes()));
    addIfKnown("Nearest CPUs", card.cpus());
    addIfKnown("Driver", card.driverVersion());
    add(
        "Firmware",
        "firmware",
        each(
            Details::firmware,
            image -> image.name() + " " + Objects.toString(image.version(), "-")));
  }

  private void addSettings() {
    add("PCIe now", "pcie_lanes", Details.link(now.pcieGeneration(), now.pcieLanes()));
    Optional<String> own =
        Optional.ofNullable(card.pcie())
            .flatMap(end -> Details.link(end.generation(), end.lanes()));
    Optional<String> best =
        Details.link(now.pcieBestGeneration(), now.pcieBestLanes()).or(() -> own);
    String inOtherSlot =
        best.equals(own) ? "" : own.map(" (the card can do %s)"::formatted).orElse("");
    add("PCIe at best", "pcie_best_lanes", best.map(link -> link + inOtherSlot));
    Boolean next = now.eccEnabledAfterReset();
    add(
        "ECC",
        "ecc_enabled",
        Optional.ofNullable(now.eccEnabled())
            .map(
                on ->
                    (on ? "on" : "off")
                        + (next == null || next.equals(on) ? "" : ", until the next reset")));
    add(
        "Power limits",
        "power_limits",
        each(
            Details::powerLimits,
            limit ->
                "%s %s %s"
                    .formatted(
                        limit.domain(),
                        limit.level(),
                        Units.of(Units.optional(limit.limitWatts()), "W"))));
    add("Clock limits", "frequencies", now.clockLimits());
  }

  private void addState() {
    Telemetry.Verdict health = now.health();
    if (health != null) {
      String reasons = String.join(", ", health.reasons());
      table.add("Health", health.state() + (reasons.isEmpty() ? "" : ": " + reasons));
    }
    addIfKnown("Jobs", now.jobs() == null ? null : String.join(", ", now.jobs()));
    add("Power", "power_watts", amount(now.powerWatts(), 1, "W"));
    add("Clock", "frequency_hertz", amount(now.frequencyHertz(), 1e6, "MHz"));
    add("Temperature", "temperature_celsius", amount(now.temperatureCelsius(), 1, "C"));
    add(
        "Memory",
        "memory_used_bytes",
        Optional.ofNullable(now.memoryUsedBytes())
            .map(
                used ->
                    Units.bytes(used) + " of " + Units.bytes(now.memorySizeBytes()) + " in use"));
    add("Memory health", "memory_health", Optional.ofNullable(now.memoryHealth()));
    add("Corrected errors", "ras_correctable_errors", amount(now.rasCorrectableErrors(), 1, ""));
    add(
        "Uncorrectable errors",
        "ras_uncorrectable_errors",
        amount(now.rasUncorrectableErrors(), 1, ""));
    add("Engine resets", "ras_engine_resets", amount(now.rasEngineResets(), 1, ""));
    add("Fans", "fans", each(Details::fans, fan -> amount(fan.speedRpm(), 1, "rpm").orElse("-")));
  }

  private static Optional<String> amount(@Nullable Double value, double unit, String name) {
    return Optional.ofNullable(value).map(known -> Math.round(known / unit) + " " + name);
  }

  private <T> Optional<String> each(
      Function<Details, @Nullable List<T>> group, Function<T, String> text) {
    return Optional.of(now.all(group).stream().map(text).collect(joining(", ")))
        .filter(all -> !all.isEmpty());
  }

  private void addIfKnown(String label, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      table.add(label, value);
    }
  }

  private void add(String label, String field, Optional<String> value) {
    table.add(label, value.orElse("- (" + now.unavailable().getOrDefault(field, "unknown") + ")"));
  }
}
