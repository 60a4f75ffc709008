package org.zesd.internal.cli.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.Details;
import org.zesd.internal.client.Inventory;
import org.zesd.internal.text.Units;

/**
 * How one card is set up, in words that can be compared and saved.
 *
 * @param traits such as "Gen5 x16" for "PCIe"; without those that cannot be read
 */
record Setup(@Nullable String bdf, String model, Map<String, String> traits) {
  static final String PCIE = "PCIe";
  static final String ERRORS = "uncorrectable errors";
  private static final String FIRMWARE = "firmware ";
  private static final String MEMORY = "memory size";
  private static final String LINKS = "links up";

  /** The field whose absence explains that of a trait. */
  private static final Map<String, String> FIELDS =
      Map.of(
          PCIE,
          "pcie_lanes",
          "ECC",
          "ecc_enabled",
          "power limit",
          "power_limit_watts",
          "clock limits",
          "frequencies",
          MEMORY,
          "memory_size_bytes",
          LINKS,
          "fabric_ports",
          ERRORS,
          "ras_uncorrectable_errors");

  /** A link that carries work has no reason to save power. */
  private static final double BUSY_RATIO = 0.9;

  static Setup of(Inventory.Card card, Details now) {
    Map<String, String> traits = new LinkedHashMap<>();
    boolean isBusy = Objects.requireNonNullElse(now.utilizationRatio(), 0.0) >= BUSY_RATIO;
    Inventory.Slot own = card.pcie();
    Double best = now.pcieBestGeneration();
    Double generation = best != null || own == null ? best : Double.valueOf(own.generation());
    Details.link(isBusy ? now.pcieGeneration() : generation, now.pcieLanes())
        .ifPresent(link -> traits.put(PCIE, link));
    for (Details.Firmware image : now.all(Details::firmware)) {
      Optional.ofNullable(image.version())
          .ifPresent(version -> traits.put(FIRMWARE + image.name(), version));
    }
    Optional.ofNullable(now.eccEnabled()).ifPresent(on -> traits.put("ECC", on ? "on" : "off"));
    Optional.ofNullable(now.powerLimitWatts())
        .ifPresent(watts -> traits.put("power limit", Math.round(watts) + " W"));
    now.clockLimits().ifPresent(limits -> traits.put("clock limits", limits));
    if (!card.integrated() && now.memorySizeBytes() != null) {
      traits.put(MEMORY, Units.bytes(now.memorySizeBytes()));
    }
    List<Details.FabricPort> ports = now.all(Details::fabricPorts);
    if (!ports.isEmpty() && ports.stream().anyMatch(port -> port.status() != null)) {
      long up =
          ports.stream()
              .filter(port -> Set.of("healthy", "degraded").contains(String.valueOf(port.status())))
              .count();
      traits.put(LINKS, Long.toString(up));
    }
    Optional.ofNullable(now.rasUncorrectableErrors())
        .ifPresent(errors -> traits.put(ERRORS, Long.toString(errors.longValue())));
    return new Setup(card.bdf(), Objects.requireNonNullElse(card.model(), "unknown"), traits);
  }

  /** Cards that agree can all be slower than both ends of their links could be. */
  Setup atLeastOfGeneration(@Nullable Double best) {
    Map<String, String> raised = new LinkedHashMap<>(traits);
    if (best != null) {
      raised.computeIfPresent(
          PCIE,
          (trait, link) ->
              highest(List.of(link, link.replaceFirst("[0-9]+", "" + best.intValue()))));
    }
    return new Setup(bdf, model, raised);
  }

  static boolean isTrait(String name) {
    return FIELDS.containsKey(name) || name.startsWith(FIRMWARE);
  }

  static String fieldOf(String trait) {
    return FIELDS.getOrDefault(trait, "firmware");
  }

  /**
   * What cards of one model should have. Links, lanes and memory can only be lost, so the most that
   * any has is right. For a setting, most cards are right, and in a tie the higher value is.
   */
  static Setup usualOf(List<Setup> cards) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (Setup card : cards) {
      card.traits.forEach(
          (trait, value) -> values.computeIfAbsent(trait, same -> new ArrayList<>()).add(value));
    }
    Map<String, String> usual = new LinkedHashMap<>();
    values.forEach(
        (trait, all) ->
            usual.put(
                trait,
                switch (trait) {
                  case PCIE -> commonest(words(all, 0)) + " " + highest(words(all, 1));
                  case MEMORY, LINKS -> highest(all);
                  default -> commonest(all);
                }));
    usual.replace(ERRORS, "0");
    return new Setup(null, cards.get(0).model, usual);
  }

  private static List<String> words(List<String> values, int index) {
    return values.stream().map(value -> value.split(" ", -1)[index]).toList();
  }

  private static String highest(List<String> values) {
    return Collections.max(values, Comparator.comparing(Setup::sortable));
  }

  private static String commonest(List<String> values) {
    return Collections.max(
        values,
        Comparator.<String>comparingInt(value -> Collections.frequency(values, value))
            .thenComparing(Setup::sortable));
  }

  /** So that version 1.10 sorts after 1.9. */
  private static String sortable(String value) {
    return Pattern.compile("[0-9]+")
        .matcher(value)
        .replaceAll(
            number -> "0".repeat(Math.max(0, 20 - number.group().length())) + number.group());
  }
}
