package org.zesd.internal.server.sampler;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.ProbeStatus;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.Unlisted;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.os.Clock;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.server.energy.LedgerFile;
import org.zesd.internal.server.supervisor.ProbeSession;
import org.zesd.internal.server.supervisor.SupervisedNode;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;
import org.zesd.topology.PciAddress;

/** The one monitor in which the supervisor, the probe's replies and the sampler meet. */
public final class NodeState implements SupervisedNode {
  /** A new probe reads every domain in its first round, so a few are enough to find a culprit. */
  private static final int SERIAL_ROUNDS = 5;

  private static final long LONGEST_FIRST_ROUND_NANOS = Duration.ofSeconds(30).toNanos();

  private final RunFolder folder;
  private final Clock clock;
  private final ObjLongConsumer<DomainSamples> readTimes;
  private final Interest interest;
  private final DeviceTable devices;
  private final Map<Boolean, LedgerFile> ledgers = new HashMap<>();
  private Map<Integer, TrackedDevice> byPosition = Map.of();
  private OpenRequests requests = new OpenRequests();
  private @Nullable LedgerFile ledger;
  private @Nullable ProbeSession session;
  private @Nullable ProbeStatus status;
  private boolean changed;
  private boolean roused;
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
      List<Problem> problems) {}

  /** {@code readTimes} is told of each domain that is read, with the nanoseconds that it took. */
  public NodeState(
      Schedule schedule, RunFolder folder, Clock clock, ObjLongConsumer<DomainSamples> readTimes) {
    this.folder = folder;
    this.clock = clock;
    this.readTimes = readTimes;
    this.interest = new Interest(schedule.interval(), clock);
    this.devices = new DeviceTable(schedule, interest, clock);
  }

  @Override
  public synchronized void attach(ProbeSession probe, Reply.Opened opened, ProbeStatus newStatus) {
    foundNothing(newStatus, opened.unlisted());
    ledger =
        ledgers.computeIfAbsent(
            newStatus.simulated(), simulated -> new LedgerFile(folder, simulated));
    byPosition = devices.lists(opened.devices(), opened.unlisted().missing(), ledger.ledger());
    session = probe;
    answeredARound = false;
    attachedNanos = clock.nanos();
    probe.onSamples(samples -> accept(probe, samples));
  }

  @Override
  public synchronized void foundNothing(ProbeStatus newStatus, Unlisted unlisted) {
    detach(newStatus);
    devices.forgetListing(unlisted);
  }

  @Override
  public synchronized boolean probeEnded(Optional<Call> during, ProbeStatus newStatus) {
    boolean quarantined = during.filter(call -> ask(call, TrackedDevice::crashedIn)).isPresent();
    serialRoundsLeft = SERIAL_ROUNDS;
    detach(newStatus);
    return quarantined;
  }

  @Override
  public synchronized boolean isTimeToReplace(List<Call> stuck) {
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

  @Override
  public synchronized void update(ProbeStatus newStatus) {
    status = newStatus;
  }

  @Override
  public synchronized void startAfresh() {
    discovery++;
    devices.ours().forEach(TrackedDevice::forgive);
  }

  @Override
  public synchronized boolean hasAnsweredARound() {
    return answeredARound;
  }

  @Override
  public synchronized boolean isAnswering(Duration lately) {
    return answeredARound && clock.nanos() - answerNanos < lately.toNanos() && requests.isEmpty();
  }

  @Override
  public synchronized boolean isMissingDevices() {
    return devices.isShortOfCards() || !devices.ours().allMatch(TrackedDevice::isUp);
  }

  @Override
  public synchronized boolean lacksAnyOf(List<Identity> found) {
    return !found.stream().allMatch(devices::isUp);
  }

  @Override
  public synchronized Set<String> cardsWithoutPorts() {
    return devices
        .ours()
        .filter(TrackedDevice::lacksPorts)
        .map(TrackedDevice::key)
        .collect(Collectors.toSet());
  }

  @Override
  public synchronized boolean hasCardThatNeedsRest() {
    return devices.ours().anyMatch(TrackedDevice::needsRest);
  }

  private void detach(ProbeStatus newStatus) {
    session = null;
    status = newStatus;
    byPosition = Map.of();
    requests = new OpenRequests();
    changed = true;
    notifyAll();
  }

  private synchronized void accept(ProbeSession from, Reply.Samples samples) {
    TrackedDevice device = byPosition.get(samples.position());
    if (from.equals(session) && device != null) {
      device.accept(samples.domains(), devices::portMayBeGivenAway);
      for (int i = 0; i < samples.domains().size(); i++) {
        readTimes.accept(samples.domains().get(i), samples.tookNanos().get(i));
      }
      if (requests.answered(samples.position(), samples.domains())) {
        notifyAll();
      }
      answeredARound = answeredARound || requests.isEmpty();
      answerNanos = clock.nanos();
    }
  }

  /** Why the sampler is to go on. */
  enum Cue {
    TICK,
    NEW_PROBE,
    /** A dozing card has got work, or a caller. */
    ROUSED
  }

  synchronized Cue awaitTick(long deadline) throws InterruptedException {
    while (status == null) {
      wait();
    }
    awaitUntil(deadline, () -> changed || roused);
    Cue cue = changed ? Cue.NEW_PROBE : clock.hasReached(deadline) ? Cue.TICK : Cue.ROUSED;
    changed = false;
    roused = false;
    return cue;
  }

  /** Somebody wants current readings. A card is read for callers at most once a period. */
  synchronized void askForCurrent(Duration awake, boolean details) {
    interest.ask(awake, details);
    rouse();
  }

  /** Takes the ids of the cards that jobs hold, each with the start of its first. */
  synchronized void hold(Map<String, Long> starts) {
    interest.hold(starts);
    rouse();
  }

  /** A dozing card that has just got work, a job or a caller is read before the next tick. */
  private void rouse() {
    for (TrackedDevice device : byPosition.values()) {
      if (device.isRoused()) {
        roused = true;
        notifyAll();
      }
    }
  }

  /** Has the domains with these bits read at the next tick, ahead of their turn. */
  synchronized void askAtOnce(int domains) {
    devices.ours().forEach(device -> device.askAtOnce(domains));
  }

  /** Asks every device for what is due, and waits for the answers until the deadline. */
  void sample(long tick, long deadline) throws InterruptedException {
    sample(tick, deadline, device -> true);
  }

  /** The same between two ticks, for the dozing cards that are roused. */
  void sampleTheRoused(long now, long deadline) throws InterruptedException {
    sample(now, deadline, TrackedDevice::isRoused);
  }

  private void sample(long tick, long deadline, Predicate<TrackedDevice> which)
      throws InterruptedException {
    ProbeSession probe;
    Request.Read request;
    synchronized (this) {
      probe = session;
      request = requestAt(tick, which);
    }
    if (probe != null) {
      probe.send(request);
      awaitUntil(deadline, () -> requests.isRoundComplete());
    }
  }

  /** Has the energy counters read now, and does not wait for them. */
  void readForRegions(Set<String> ids) {
    ProbeSession probe;
    Request.Read request;
    synchronized (this) {
      // While a culprit is sought, nothing may come between the calls.
      probe = serialRoundsLeft > 0 ? null : session;
      request =
          request(
              (position, device) -> serialRoundsLeft > 0 ? 0 : device.dueForARegion(ids), false);
    }
    if (probe != null && request.domains().contains(Domain.REGIONS.bit())) {
      probe.send(request);
    }
  }

  private Request.Read requestAt(long tick, Predicate<TrackedDevice> which) {
    boolean serial = serialRoundsLeft > 0;
    if (serial
        && session != null
        && (answeredARound || tick - attachedNanos > LONGEST_FIRST_ROUND_NANOS)) {
      serialRoundsLeft--;
    }
    requests.beginRound();
    return request(
        (position, device) -> {
          int due = which.test(device) ? device.due(tick) : 0;
          requests.asked(position, due);
          return due;
        },
        serial);
  }

  private Request.Read request(BiFunction<Integer, TrackedDevice, Integer> due, boolean serial) {
    List<Integer> wanted = new ArrayList<>();
    List<Integer> closed = new ArrayList<>();
    byPosition.forEach(
        (position, device) -> {
          wanted.addAll(Collections.nCopies(position - wanted.size(), 0));
          wanted.add(due.apply(position, device));
          if (device.keepsEnginesClosed()) {
            closed.add(position);
          }
        });
    return new Request.Read(wanted, closed, interest.wantsDetails(), serial);
  }

  /** Saves the ledger too, so that no total is ever served that a restart would not reach. */
  View saveAndView() {
    View view;
    synchronized (this) {
      long now = clock.nanos();
      view =
          new View(
              now,
              discovery,
              devices.ours().map(device -> device.snapshot(now)).toList(),
              requireNonNull(status),
              devices.problems());
    }
    saveLedger().ifPresent(view.problems()::add);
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
    while (!done.getAsBoolean() && !clock.hasReached(deadline)) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - clock.nanos());
    }
  }

  /** The cards that are bound to another driver. Any thread may ask. */
  public List<PciAddress> givenAway() {
    return devices.givenAway();
  }
}
