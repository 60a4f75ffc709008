package org.zesd.internal.cli.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.Client;
import org.zesd.internal.client.Details;
import org.zesd.internal.client.Inventory;
import org.zesd.internal.client.Processes;
import org.zesd.internal.client.Status;
import org.zesd.internal.client.Telemetry;
import org.zesd.internal.model.HealthReason;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Units;

/** One look at the node, and what it finds. */
final class Inspection {
  /** The driver and a display keep a little memory for themselves. */
  private static final double RESERVED_BYTES = 256 << 20;

  private static final double RESERVED_SHARE = 0.005;

  private static final double IDLE_RATIO = 0.1;
  private static final double FULL_RATIO = 0.9;

  /** Reasons for a missing reading that are no fault of the card's. */
  private static final Set<String> HARMLESS = Set.of("asleep", "warming_up", "resting");

  enum Kind {
    HEALTH,
    SETUP,
    IN_USE
  }

  record Finding(Kind kind, @Nullable String device, @Nullable String bdf, String detail) {
    String line() {
      String where = (Objects.toString(device, "") + " " + Objects.toString(bdf, "")).strip();
      return Text.printable(where.isEmpty() ? detail : where + ": " + detail);
    }
  }

  private record Card(Inventory.Card is, Details now, Setup setup) {}

  private final Status status;
  private final List<Card> cards = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();

  Inspection(Client daemon) {
    List<Inventory.Card> inventory = daemon.inventory().devices();
    status = daemon.status();
    for (Details now : daemon.details()) {
      inventory.stream()
          .filter(card -> card.id().equals(now.id()) && !card.virtualFunction())
          .forEach(card -> cards.add(new Card(card, now, Setup.of(card, now))));
    }
    if (inventory.isEmpty()) {
      findings.add(new Finding(Kind.HEALTH, null, null, "there are no devices"));
    }
    for (Status.Entry problem : status.problems()) {
      if (inventory.isEmpty() || (problem.costsACard() && problem.device() == null)) {
        findings.add(new Finding(Kind.HEALTH, null, null, problem.line()));
      }
    }
    cards.forEach(this::checkHealth);
    working().forEach(this::checkClock);
  }

  private void checkHealth(Card card) {
    Telemetry.Verdict health = card.now.health();
    List<String> reasons = new ArrayList<>(health == null ? List.of() : health.reasons());
    if (reasons.remove(Text.lower(HealthReason.SMALL_BAR))) {
      Double memory = card.now.memorySizeBytes();
      add(
          Kind.SETUP,
          card,
          "BAR "
              + Units.bytes(card.now.pcieBarBytes())
              + ", expected "
              + (memory == null ? "" : Units.bytes(memory) + " or ")
              + "more; "
              + HealthReason.SMALL_BAR_FIX);
    }
    if (health != null && !reasons.isEmpty()) {
      add(Kind.HEALTH, card, health.state() + ", " + status.explain(card.is.id(), reasons));
    }
  }

  Status status() {
    return status;
  }

  List<Setup> setups() {
    return cards.stream().map(Card::setup).toList();
  }

  /** Card by card. */
  List<Finding> findings() {
    List<String> order = cards.stream().map(card -> card.is.id()).toList();
    return findings.stream()
        .sorted(Comparator.comparingInt(found -> order.indexOf(String.valueOf(found.device))))
        .toList();
  }

  private List<Card> working() {
    return cards.stream().filter(card -> card.is.up()).toList();
  }

  private List<Card> ofModel(Card card) {
    return working().stream()
        .filter(other -> other.setup.model().equals(card.setup.model()))
        .toList();
  }

  void compareWithEachOther() {
    for (Card card : working()) {
      Setup usual = Setup.usualOf(ofModel(card).stream().map(Card::setup).toList());
      compare(card, usual.atLeastOfGeneration(card.now.pcieBestGeneration()));
    }
  }

  /** Another node of the same kind may have its cards at other addresses. */
  void compareWith(List<Setup> saved) {
    List<Setup> unpaired = new ArrayList<>(saved);
    List<Card> left = new ArrayList<>(cards);
    for (boolean byAddress : List.of(true, false)) {
      for (Card card : List.copyOf(left)) {
        unpaired.stream()
            .filter(each -> !card.is.up() || each.model().equals(card.setup.model()))
            .filter(each -> !byAddress || Objects.equals(each.bdf(), card.setup.bdf()))
            .findFirst()
            .ifPresent(
                partner -> {
                  unpaired.remove(partner);
                  left.remove(card);
                  compare(card, partner);
                });
      }
    }
    left.forEach(card -> add(Kind.SETUP, card, card.setup.model() + " is not expected"));
    unpaired.forEach(
        card ->
            findings.add(new Finding(Kind.SETUP, null, card.bdf(), card.model() + " is missing")));
  }

  private void compare(Card card, Setup expected) {
    if (!card.is.up()) {
      return;
    }
    expected
        .traits()
        .forEach(
            (trait, wanted) -> {
              String has = card.setup.traits().get(trait);
              String why =
                  card.now.unavailable().getOrDefault(Setup.fieldOf(trait), "not reported");
              boolean isFine = has == null ? HARMLESS.contains(why) : has.equals(wanted);
              if (!isFine) {
                String found = has == null ? "unknown (" + why + ")" : has;
                add(
                    trait.equals(Setup.ERRORS) ? Kind.HEALTH : Kind.SETUP,
                    card,
                    trait + " " + found + ", expected " + wanted);
              }
            });
  }

  /**
   * A clock may fall when there is little to do. It is stuck if it is under half its limit at full
   * load, or under half that of most cards while it is at work or they are idle too.
   */
  private void checkClock(Card card) {
    for (Details part : card.now.parts()) {
      double hertz = Objects.requireNonNullElse(part.frequencyHertz(), 0.0);
      double load = Objects.requireNonNullElse(part.utilizationRatio(), 0.0);
      List<Card> others = ofModel(card).stream().filter(other -> !other.equals(card)).toList();
      List<Double> faster =
          others.stream()
              .map(Card::now)
              .filter(
                  other ->
                      load >= IDLE_RATIO
                          || Objects.requireNonNullElse(other.utilizationRatio(), 1.0) < IDLE_RATIO)
              .map(other -> Objects.requireNonNullElse(other.frequencyHertz(), 0.0))
              .filter(other -> other > 2 * hertz)
              .toList();
      double limit =
          part.all(Details::frequencies).stream()
              .filter(clock -> clock.domain().equals("gpu"))
              .mapToDouble(clock -> Objects.requireNonNullElse(clock.maxHertz(), 0.0))
              .max()
              .orElse(0);
      boolean lagsOthers = faster.size() >= 2 && 2 * faster.size() > others.size();
      if (hertz > 0 && hertz < limit / 2 && (lagsOthers || load >= FULL_RATIO)) {
        double expected = lagsOthers ? Collections.min(faster) : limit;
        add(
            Kind.HEALTH,
            card,
            "clock %d MHz, expected %d MHz"
                .formatted(Math.round(hertz / 1e6), Math.round(expected / 1e6)));
        return;
      }
    }
  }

  void requireIdle(Map<String, List<Processes.Entry>> overlooked) {
    for (Card card : working()) {
      List<Processes.Entry> harmless = overlooked.getOrDefault(card.is.id(), List.of());
      Double processes = card.now.processes();
      Double used = card.now.memoryUsedBytes();
      double size = Objects.requireNonNullElse(card.now.memorySizeBytes(), 0.0);
      double reserved =
          Math.max(RESERVED_BYTES, RESERVED_SHARE * size)
              + harmless.stream()
                  .mapToDouble(
                      process ->
                          Objects.requireNonNullElse(process.driverReportedMemoryBytes(), 0.0))
                  .sum();
      if (processes != null && processes > harmless.size()) {
        add(
            Kind.IN_USE,
            card,
            "processes " + (processes.intValue() - harmless.size()) + ", expected 0");
      }
      if (used != null && used > reserved && !card.is.integrated()) {
        add(Kind.IN_USE, card, "memory in use " + Units.bytes(used) + ", expected none");
      }
      for (String field : List.of("processes", "memory_used_bytes")) {
        String why = card.now.unavailable().get(field);
        if (why != null && !HARMLESS.contains(why) && !why.equals("unsupported")) {
          add(Kind.IN_USE, card, field + " unknown (" + why + ")");
        }
      }
    }
  }

  private void add(Kind kind, Card card, String detail) {
    findings.add(new Finding(kind, card.is.id(), card.is.bdf(), detail));
  }
}
