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
import org.jspecify.annotations.Nullable;
import org.zesd.internal.Problem;
import org.zesd.internal.RunFolder;
import org.zesd.internal.energy.EnergyAccount;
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

  /** The positions that this round waits for. One that is behind is not waited for. */
  private final Set<Integer> awaited = new HashSet<>();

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

  synchronized void attach(ProbeSession probe, List<Identity> found, ProbeStatus newStatus) {
    foundNothing(newStatus);
    ledger =
        ledgers.computeIfAbsent(
            newStatus.simulated(), simulated -> new LedgerFile(folder, simulated));
    for (Identity identity : found.stream().sorted(DeviceFacts.APPLICATION_ORDER).toList()) {
      String nextId = "ze" + byKey.size();
      EnergyAccount energy = ledger.ledger().account(identity.key(), identity.fingerprint());
      TrackedDevice device =
          byKey.computeIfAbsent(
              identity.key(), key -> new TrackedDevice(nextId, identity, energy, schedule));
      device.found(identity, energy);
      byPosition.put(identity.position(), device);
    }
    session = probe;
    answeredARound = false;
    attachedNanos = System.nanoTime();
    probe.onSamples(samples -> accept(probe, samples));
  }

  synchronized void foundNothing(ProbeStatus newStatus) {
    detach(newStatus);
    byKey.values().forEach(TrackedDevice::notFound);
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
    return isShortOfCards() || !byKey.values().stream().allMatch(TrackedDevice::isUp);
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
      if (left == 0 && awaited.remove(position) && awaited.isEmpty()) {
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
            if (due != 0 && behind == 0) {
              awaited.add(position);
            }
          });
    }
    if (probe != null) {
      probe.send(new Request.Read(wanted, serial));
      awaitUntil(deadline, awaited::isEmpty);
    }
  }

  /** Saves the ledger too, so that no total is ever served that a restart would not reach. */
  View view() {
    List<Problem> problems = new ArrayList<>();
    View view;
    synchronized (this) {
      long now = System.nanoTime();
      byKey.values().forEach(device -> problems.addAll(device.problems()));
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
              byKey.values().stream().map(device -> device.snapshot(now)).toList(),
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
