package org.zesd.internal.server.sampler;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Unlisted;
import org.zesd.internal.os.Clock;
import org.zesd.internal.server.energy.Ledger;
import org.zesd.topology.PciAddress;

/** Every device that has been seen, under the name that it keeps while the daemon runs. */
final class DeviceTable {
  private final Schedule schedule;
  private final Interest interest;
  private final Clock clock;
  private final Map<String, TrackedDevice> byKey = new LinkedHashMap<>();
  private volatile List<PciAddress> givenAway = List.of();

  DeviceTable(Schedule schedule, Interest interest, Clock clock) {
    this.interest = interest;
    this.schedule = schedule;
    this.clock = clock;
  }

  /** No device is listed until a probe {@link #lists} it. */
  void forgetListing(Unlisted unlisted) {
    byKey.values().forEach(TrackedDevice::notFound);
    givenAway = unlisted.givenAway();
    for (PciAddress address : unlisted.givenAway()) {
      Optional.ofNullable(byKey.get(address.toString())).ifPresent(TrackedDevice::giveAway);
    }
  }

  /** Returns the devices by their position in the probe's list. */
  Map<Integer, TrackedDevice> lists(
      List<Identity> found, List<Unlisted.Card> missing, Ledger ledger) {
    // A card that is missing takes its name too, so that the others have theirs at every start.
    for (Identity identity :
        Stream.concat(found.stream(), missing.stream().map(Unlisted.Card::identity))
            .sorted(DeviceFacts.APPLICATION_ORDER)
            .toList()) {
      String nextName = "ze" + byKey.size();
      byKey.computeIfAbsent(
          identity.key(), key -> new TrackedDevice(nextName, identity, schedule, interest, clock));
    }
    missing.forEach(
        card -> requireNonNull(byKey.get(card.identity().key())).missing(card.problem()));
    Map<Integer, TrackedDevice> byPosition = new TreeMap<>();
    for (Identity identity : found) {
      TrackedDevice device = requireNonNull(byKey.get(identity.key()));
      device.found(identity, ledger.account(identity.key(), identity.fingerprint()));
      byPosition.put(identity.position(), device);
    }
    return byPosition;
  }

  /** All but those that are bound to another driver. */
  Stream<TrackedDevice> ours() {
    return byKey.values().stream().filter(device -> !device.isGivenAway());
  }

  List<PciAddress> givenAway() {
    return givenAway;
  }

  boolean portMayBeGivenAway(String fabricId) {
    return !givenAway.isEmpty() && ours().noneMatch(device -> device.hasPort(fabricId));
  }

  boolean isUp(Identity identity) {
    TrackedDevice device = byKey.get(identity.key());
    return device != null && device.isUp();
  }

  boolean isShortOfCards() {
    return schedule.expectedDevices() > 0 && cardsUp() < schedule.expectedDevices();
  }

  private long cardsUp() {
    return ours().filter(device -> device.isCard() && device.isUp()).count();
  }

  List<Problem> problems() {
    List<Problem> problems = new ArrayList<>();
    ours().forEach(device -> problems.addAll(device.problems()));
    if (isShortOfCards()) {
      problems.add(
          Problem.of(
              ProblemCode.DEVICE_MISSING,
              cardsUp() + " of the " + schedule.expectedDevices() + " expected GPUs are up"));
    }
    return problems;
  }
}
