package org.zesd.internal.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The node as one job has it: which GPUs it sees, which it may use, and which it is charged for.
 *
 * @param snapshot with only the devices that the job sees, numbered as it numbers them
 * @param mask the entries of its {@code ZE_AFFINITY_MASK}; none lets it use all
 * @param given the ids that a scheduler has given it, with their tiles; none if it has not spoken
 */
public record JobView(Snapshot snapshot, Hierarchy hierarchy, Set<String> mask, Set<String> given) {
  public JobView(Snapshot snapshot, Hierarchy hierarchy, Set<String> mask) {
    this(snapshot, hierarchy, mask, Set.of());
  }

  public static JobView given(Snapshot snapshot, Hierarchy hierarchy, List<Target> targets) {
    Set<String> ids =
        targets.stream()
            .flatMap(target -> Stream.concat(Stream.of(target), target.tiles().stream()))
            .map(Target::id)
            .collect(Collectors.toCollection(HashSet::new));
    for (Target target : targets) {
      Target card = Target.of(target.device());
      if (card.tiles().stream().map(Target::id).allMatch(ids::contains)) {
        ids.add(card.id());
      }
    }
    return new JobView(snapshot, hierarchy, Set.of(), ids);
  }

  public static JobView ofNode(Snapshot snapshot) {
    return new JobView(snapshot, Hierarchy.COMPOSITE, Set.of());
  }

  public boolean mayUse(Target target) {
    if (!given.isEmpty()) {
      return given.contains(target.id());
    }
    return mask.isEmpty() || snapshot.numbering().allows(mask, hierarchy, target);
  }

  /**
   * The ids of the cards that count whole, and of the tiles that count of the others.
   *
   * @param named the ids that the job has narrowed itself to, if it has
   */
  public Set<String> charged(Optional<Set<String>> named) {
    Set<String> ids =
        Target.all(snapshot.devices()).stream()
            .filter(this::mayUse)
            .map(Target::id)
            .filter(id -> named.map(wanted -> wanted.contains(id)).orElse(true))
            .collect(Collectors.toCollection(HashSet::new));
    // A card's total takes in what its SR-IOV functions use.
    for (DeviceSnapshot device : snapshot.devices()) {
      if (snapshot.cardOf(device).filter(card -> ids.contains(card.id())).isPresent()) {
        ids.remove(device.id());
      }
    }
    return ids;
  }

  /** The cards that the job can use and that are not listed, without which a sum is too low. */
  public List<String> uncounted(Set<String> charged) {
    Numbering numbering = snapshot.numbering();
    if (!given.isEmpty()) {
      Set<String> seen =
          Target.all(snapshot.devices()).stream().map(Target::id).collect(Collectors.toSet());
      return given.stream().filter(id -> !seen.contains(id)).sorted().limit(1).toList();
    } else if (!numbering.fromCore()) {
      return snapshot.problem(ProblemCode.DEVICE_UNREADABLE).isPresent()
          ? List.of("a card")
          : List.of();
    }
    Set<String> unexplained = new HashSet<>(mask);
    for (Target target : Target.all(snapshot.devices())) {
      if (charged.contains(target.id())) {
        numbering
            .mask(target, hierarchy)
            .ifPresent(own -> unexplained.removeAll(List.of(own.split(",", -1))));
      }
    }
    return !mask.isEmpty() && unexplained.isEmpty()
        ? List.of()
        : numbering.hiddenCards().stream()
            .map(card -> card.address() == null ? "a card" : "the card at " + card.address())
            .toList();
  }

  /** The devices that {@code zeDeviceGet} would list for it, driver by driver. */
  public List<Target> shown(Hierarchy counting) {
    List<Target> shown = new ArrayList<>();
    List<Numbering.Slot> slots = new ArrayList<>(snapshot.numbering().slots());
    slots.sort(Comparator.comparingInt(Numbering.Slot::driver));
    for (Numbering.Slot slot : slots) {
      snapshot.devices().stream()
          .filter(device -> slot.gpu() && device.id().equals(slot.id()))
          .map(Target::of)
          .forEach(
              card ->
                  (card.tiles().isEmpty() || (counting == Hierarchy.COMPOSITE && mayUse(card))
                          ? List.of(card)
                          : card.tiles())
                      .stream().filter(this::mayUse).forEach(shown::add));
    }
    return shown;
  }

  /**
   * Where its ranks can go. An SR-IOV function gives way to its card, and an integrated GPU to any
   * discrete one.
   */
  public List<Target> usable(boolean perTile) {
    List<Target> targets =
        snapshot.devices().stream()
            .filter(device -> device.facts().up())
            .map(Target::of)
            .filter(card -> snapshot.numbering().mask(card, Hierarchy.COMPOSITE).isPresent())
            .flatMap(
                card ->
                    perTile && !card.tiles().isEmpty() ? card.tiles().stream() : Stream.of(card))
            .filter(this::mayUse)
            .toList();
    Set<String> devices =
        targets.stream().map(target -> target.device().id()).collect(Collectors.toSet());
    boolean anyDiscrete =
        targets.stream().anyMatch(target -> !target.device().identity().integrated());
    return targets.stream()
        .filter(
            target ->
                snapshot
                    .cardOf(target.device())
                    .filter(card -> devices.contains(card.id()))
                    .isEmpty())
        .filter(target -> !anyDiscrete || !target.device().identity().integrated())
        .toList();
  }
}
