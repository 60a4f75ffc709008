package org.zesd.internal.sampler;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.Problem;
import org.zesd.internal.RunFolder;
import org.zesd.internal.energy.LedgerFile;
import org.zesd.internal.readings.Domain;
import org.zesd.internal.readings.DomainSamples;
import org.zesd.internal.snapshot.DeviceFacts;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.snapshot.ProbeStatus;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Identity;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;
import org.zesd.internal.wire.Unlisted;
import org.zesd.topology.PciAddress;

/** The one place where the supervisor, the probe's replies and the sampler meet. */
public final class NodeState {
  /** A new probe reads every domain in its first round, so a few are enough to find a culprit. */
  private static final int SERIAL_ROUNDS = 5;

  private static final long LONGEST_FIRST_ROUND_NANOS = Duration.ofSeconds(30).toNanos();

  private final Schedule schedule;
  private final RunFolder folder;
  private final Map<String, TrackedDevice> byKey = new LinkedHashMap<>();
  private final Map<Integer, TrackedDevice> byPosition = new TreeMap<>();

  /** By position, the bits of the domains that have been asked for and not yet answered. */
  private final Map<Integer, Integer> unanswered = new HashMap<>();

  /** Those of them that this round waits for. A lane that is behind is not waited for. */
  private final Map<Integer, Integer> awaited = new HashMap<>();

  private final Map<Boolean, LedgerFile> ledgers = new HashMap<>();
  private @Nullable LedgerFile ledger;
  private @Nullable ProbeSession session;
  private @Nullable ProbeStatus status;
  private boolean changed;
  private boolean answeredARound;
  private int serialRoundsLeft;
  private long discovery;
  private long attachedNanos;
  private long answerNanos;

  /**
   * The state at one moment.
   *
   * @param discovery counts the rediscoveries
   */
  record View(
      long nanos,
      long discovery,
      List<DeviceSnapshot> devices,
      ProbeStatus probe,
      List<Problem> problems) {
    List<DeviceFacts> facts() {
      List<DeviceFacts> facts = new ArrayList<>();
      devices.forEach(device -> facts.add(device.facts()));
      return facts;
    }
  }

  public NodeState(Schedule schedule, RunFolder folder) {
    this.schedule = schedule;
    this.folder = folder;
  }

  synchronized void attach(ProbeSession probe, Reply.Opened opened, ProbeStatus newStatus) {
    foundNothing(newStatus, opened.unlisted());
    ledger =
        ledgers.computeIfAbsent(
            newStatus.simulated(), simulated -> new LedgerFile(folder, simulated));
    List<Unlisted.Card> missing = opened.unlisted().missing();
    // A card that is missing takes its name too, so that the others have theirs at every start.
    Stream.concat(opened.devices().stream(), missing.stream().map(Unlisted.Card::identity))
        .sorted(DeviceFacts.APPLICATION_ORDER)
        .filter(identity -> !byKey.containsKey(identity.key()))
        .forEachOrdered(
            identity ->
                byKey.put(
                    identity.key(), new TrackedDevice("ze" + byKey.size(), identity, schedule)));
    for (Identity identity : opened.devices()) {
      TrackedDevice device = requireNonNull(byKey.get(identity.key()));
      device.found(identity, ledger.ledger().account(identity.key(), identity.fingerprint()));
      byPosition.put(identity.position(), device);
    }
    missing.forEach(
        card -> requireNonNull(byKey.get(card.identity().key())).missing(card.problem()));
    session = probe;
    answeredARound = false;
    attachedNanos = System.nanoTime();
    probe.onSamples(samples -> accept(probe, samples));
  }

  synchronized void foundNothing(ProbeStatus newStatus, Unlisted unlisted) {
    detach(newStatus);
    byKey.values().forEach(TrackedDevice::notFound);
    for (PciAddress address : unlisted.givenAway()) {
      Optional.ofNullable(byKey.get(address.toString())).ifPresent(TrackedDevice::giveAway);
    }
  }

  /**
   * The devices stay as they were, and turn stale unless a new probe comes soon.
   *
   * @return whether the call that the probe was in is now set aside
   */
  synchronized boolean probeEnded(Optional<Call> during, ProbeStatus newStatus) {
    boolean setAside = during.filter(call -> ask(call, TrackedDevice::crashedIn)).isPresent();
    serialRoundsLeft = SERIAL_ROUNDS;
    detach(newStatus);
    return setAside;
  }

  /** Sets the stuck calls aside. Only a new probe lets their devices' other readings flow again. */
  synchronized boolean isTimeToReplace(List<Call> stuck) {
    boolean replace = false;
    for (Call call : stuck) {
      replace |= ask(call, TrackedDevice::isStuckIn);
    }
    return replace;
  }

  private boolean ask(Call call, BiPredicate<TrackedDevice, Domain> question) {
    TrackedDevice device = byPosition.get(call.position());
    return device != null && call.domain() != null && question.test(device, call.domain());
  }

  synchronized void update(ProbeStatus newStatus) {
    status = newStatus;
  }

  synchronized void startAfresh() {
    discovery++;
    byKey.values().forEach(TrackedDevice::forgive);
  }

  synchronized boolean hasAnsweredARound() {
    return answeredARound;
  }

  /** Whether the probe has answered within that time, and owes nothing: then it needs no ping. */
  synchronized boolean isAnswering(Duration lately) {
    return answeredARound && System.nanoTime() - answerNanos < lately.toNanos() && owesNothing();
  }

  private boolean owesNothing() {
    for (int bits : unanswered.values()) {
      if (bits != 0) {
        return false;
      }
    }
    return true;
  }

  synchronized boolean isMissingDevices() {
    return isShortOfCards() || !ours().allMatch(TrackedDevice::isUp);
  }

  private Stream<TrackedDevice> ours() {
    return byKey.values().stream().filter(device -> !device.isGivenAway());
  }

  /** The keys of the cards whose Xe Link ports the driver should list, and does not. */
  synchronized Set<String> cardsWithoutPorts() {
    Set<String> keys = new HashSet<>();
    byKey.forEach(
        (key, device) -> {
          if (device.lacksPorts()) {
            keys.add(key);
          }
        });
    return keys;
  }

  /** Whether this probe keeps a card awake that has long been idle. */
  synchronized boolean hasCardThatNeedsRest() {
    long now = System.nanoTime();
    return byKey.values().stream().anyMatch(device -> device.needsRest(now));
  }

  synchronized boolean lacksAnyOf(List<Identity> found) {
    return found.stream()
        .map(identity -> byKey.get(identity.key()))
        .anyMatch(device -> device == null || !device.isUp());
  }

  private boolean isShortOfCards() {
    return schedule.expectedDevices() > 0 && cardsUp() < schedule.expectedDevices();
  }

  private long cardsUp() {
    return byKey.values().stream().filter(device -> device.isCard() && device.isUp()).count();
  }

  private void detach(ProbeStatus newStatus) {
    session = null;
    status = newStatus;
    byPosition.clear();
    unanswered.clear();
    awaited.clear();
    changed = true;
    notifyAll();
  }

  private synchronized void accept(ProbeSession from, Reply.Samples samples) {
    int position = samples.position();
    TrackedDevice device = byPosition.get(position);
    if (from == session && device != null) {
      device.accept(samples.domains());
      int left = unanswered.getOrDefault(position, 0);
      for (DomainSamples domain : samples.domains()) {
        left &= ~domain.domain().bit();
      }
      unanswered.put(position, left);
      if ((awaited.getOrDefault(position, 0) & left) == 0
          && awaited.remove(position) != null
          && awaited.isEmpty()) {
        notifyAll();
      }
      answeredARound = answeredARound || owesNothing();
      answerNanos = System.nanoTime();
    }
  }

  /** Waits for the next tick. Returns early, with true, when the probe has changed. */
  synchronized boolean awaitTick(long deadline) throws InterruptedException {
    while (status == null) {
      wait();
    }
    awaitUntil(deadline, () -> changed);
    boolean early = changed;
    changed = false;
    return early;
  }

  /** Asks every device for what is due, and waits for the answers until the deadline. */
  void sample(long tick, long deadline) throws InterruptedException {
    ProbeSession probe;
    List<Integer> wanted = new ArrayList<>();
    List<Integer> resting = new ArrayList<>();
    boolean serial;
    synchronized (this) {
      probe = session;
      serial = serialRoundsLeft > 0;
      if (serial
          && probe != null
          && (answeredARound || tick - attachedNanos > LONGEST_FIRST_ROUND_NANOS)) {
        serialRoundsLeft--;
      }
      awaited.clear();
      byPosition.forEach(
          (position, device) -> {
            int due = device.due(tick);
            int behind = unanswered.getOrDefault(position, 0);
            wanted.addAll(Collections.nCopies(position - wanted.size(), 0));
            wanted.add(due);
            unanswered.put(position, behind | due);
            int inTime = due & ~lanesOf(behind);
            if (inTime != 0) {
              awaited.put(position, inTime);
            }
            if (device.isResting()) {
              resting.add(position);
            }
          });
    }
    if (probe != null) {
      probe.send(new Request.Read(wanted, resting, serial));
      awaitUntil(deadline, awaited::isEmpty);
    }
  }

  /** The bits of all domains that share a lane with any of these. */
  private static int lanesOf(int domains) {
    int bits = 0;
    for (Domain late : Domain.ALL) {
      bits |= (domains & late.bit()) == 0 ? 0 : Domain.bits(other -> other.lane() == late.lane());
    }
    return bits;
  }

  /** Saves the ledger too, so that no total is ever served that a restart would not reach. */
  View view() {
    List<Problem> problems = new ArrayList<>();
    View view;
    synchronized (this) {
      long now = System.nanoTime();
      ours().forEach(device -> problems.addAll(device.problems()));
      if (isShortOfCards()) {
        problems.add(
            Problem.of(
                "device_missing",
                cardsUp() + " of the " + schedule.expectedDevices() + " expected GPUs are up"));
      }
      view =
          new View(
              now,
              discovery,
              ours().map(device -> device.snapshot(now)).toList(),
              requireNonNull(status),
              problems);
    }
    saveLedger().ifPresent(problems::add);
    return view;
  }

  Optional<Problem> saveLedger() {
    LedgerFile file;
    byte[] totals;
    synchronized (this) {
      file = ledger;
      totals = file == null ? new byte[0] : file.ledger().toBytes();
    }
    return file == null ? Optional.empty() : file.save(totals);
  }

  private synchronized void awaitUntil(long deadline, BooleanSupplier done)
      throws InterruptedException {
    while (!done.getAsBoolean() && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }
}
