package org.zesd.internal.server.rest;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.model.totals.TotalPoint;
import org.zesd.internal.os.Machine;
import org.zesd.internal.server.energy.EnergyAccount;
import org.zesd.internal.server.energy.Marks;
import org.zesd.internal.server.energy.TotalsHistory;

/** The totals at one time, from which a client takes differences. */
public final class EnergyJson {
  private final TotalsHistory history;
  private final OptionalLong at;

  /**
   * Prepares a reply.
   *
   * @param at a time on the monotonic clock; or empty, for each device's newest sample
   */
  public EnergyJson(TotalsHistory history, OptionalLong at) {
    this.history = history;
    this.at = at;
  }

  /** Whether the time is before the history of every one of these that has any. */
  public boolean isBeforeTheHistory(List<Target> selected) {
    List<Target> metered = selected.stream().filter(target -> target.energy().isPresent()).toList();
    return !metered.isEmpty() && metered.stream().allMatch(target -> point(target).isEmpty());
  }

  /** A card is listed if it or any of its tiles is selected. */
  public byte[] of(
      Snapshot snapshot, List<Target> selected, List<String> uncounted, Instant wallTime) {
    Set<String> ids = selected.stream().map(Target::id).collect(Collectors.toSet());
    List<Target> cards =
        snapshot.devices().stream()
            .map(Target::of)
            .filter(
                card ->
                    ids.contains(card.id())
                        || card.tiles().stream().anyMatch(tile -> ids.contains(tile.id())))
            .toList();
    return JsonWriter.document(
        json -> {
          json.field("at", wallTime)
              .field("monotonic_seconds", (double) at.orElse(snapshot.nanos()) / 1e9);
          json.field("boot_id", Machine.BOOT_ID)
              .field("node", Machine.name())
              .field("simulated", snapshot.probe().simulated());
          json.field(
              "resolution_seconds",
              cards.stream()
                  .mapToDouble(card -> (double) card.device().period().toMillis() / 1e3)
                  .max());
          json.field("uncounted", uncounted)
              .objects("devices", cards, card -> card(json, card, ids));
        });
  }

  private void card(JsonWriter json, Target card, Set<String> selected) {
    boolean whole = selected.contains(card.id());
    json.field("id", card.id())
        .field("bdf", card.device().bdf())
        .field("uuid", card.uuid())
        .field("whole", whole);
    total(json, card);
    json.objects(
        "tiles",
        card.tiles().stream().filter(tile -> whole || selected.contains(tile.id())).toList(),
        tile -> total(json.field("id", tile.id()).field("tile", tile.part().tile()), tile));
  }

  private void total(JsonWriter json, Target target) {
    Optional<TotalPoint> point = point(target);
    json.field("epoch", target.energy().map(EnergyTotal::epoch));
    json.field("energy_joules", point.map(total -> EnergyAccount.toMicro(total.amount())));
    json.field(
        "unmeasured_seconds", point.map(total -> EnergyAccount.toMicro(total.unmeasuredSeconds())));
    json.field(
        "unavailable",
        point.isPresent() ? Map.of() : Map.of("energy_joules", Marks.absence(target)));
  }

  private Optional<TotalPoint> point(Target target) {
    if (at.isPresent()) {
      return history
          .energy(target, at.getAsLong())
          .map(
              then ->
                  new TotalPoint(at.getAsLong(), then.amount(), then.unmeasuredSeconds(), false));
    }
    // A total that has stopped must not pass for one of a card that uses nothing.
    return target
        .energy()
        .map(EnergyTotal::newest)
        .map(
            newest ->
                target.get(Reading.ENERGY).isPresent()
                    ? newest
                    : newest.unmeasuredUntil(System.nanoTime()));
  }
}
