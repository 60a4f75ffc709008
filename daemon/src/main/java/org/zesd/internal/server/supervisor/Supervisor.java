package org.zesd.internal.server.supervisor;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.model.InitMode;
import org.zesd.internal.model.ProbeStatus;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.os.Backoff;
import org.zesd.internal.os.Clock;
import org.zesd.internal.os.Text;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;

/** Keeps one probe at work: replaces it when it ends or is stuck, and when the devices change. */
public final class Supervisor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
  private static final Duration PING_PERIOD = Duration.ofSeconds(2);
  private static final Duration PING_LIMIT = Duration.ofSeconds(8);

  /** A probe that lasted this long was not part of a crash loop. */
  private static final Duration STEADY = Duration.ofSeconds(30);

  private static final int CRASH_LOOP = 4;

  /** Xe Link loads its firmware after a boot, and gives no sign when it is done. */
  private static final Duration FABRIC_START = Duration.ofMinutes(3);

  private static final Duration FABRIC_RETRY = Duration.ofSeconds(6);

  private final InitNegotiator negotiator;
  private final Clock clock;
  private final SupervisedNode node;
  private final HotplugWatch hotplug;
  private final Backoff afterWork = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(2));
  private final Backoff afterNoWork = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(30));
  private final Backoff whileMissing = new Backoff(Duration.ofSeconds(2), Duration.ofMinutes(5));
  private final Backoff whileAwake = new Backoff(Duration.ofSeconds(5), Duration.ofHours(1));
  private final Backoff whileStopgap = new Backoff(Duration.ofSeconds(2), Duration.ofHours(1));
  private final Thread thread = new Thread(this::run, "supervisor");
  private long restarts;
  private int fruitlessProbes;
  private volatile @Nullable Problem trouble;
  private String lastFound = "";
  private String lastEnding = "";

  public Supervisor(
      ProbeSession.Opener probes,
      List<InitMode> modes,
      SupervisedNode node,
      HotplugWatch hotplug,
      Clock clock) {
    this.clock = clock;
    this.negotiator = new InitNegotiator(probes, modes, clock);
    this.node = node;
    this.hotplug = hotplug;
  }

  public void start() {
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    try {
      Optional<InitNegotiator.Found> next = negotiator.find();
      while (true) {
        next = next.isPresent() ? work(next.get()) : waitForDevices();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Optional<InitNegotiator.Found> waitForDevices() throws InterruptedException {
    node.foundNothing(negotiator.status(null, false, restarts), negotiator.unlisted());
    long due = clock.nanos() + whileMissing.next().toNanos();
    while (!clock.hasReached(due)) {
      clock.sleep(PING_PERIOD);
      if (hotplug.hasChanged()) {
        whileMissing.reset();
        break;
      }
    }
    return negotiator.findAfresh(true);
  }

  /** Works with a probe for as long as it lasts, and returns the next. */
  private Optional<InitNegotiator.Found> work(InitNegotiator.Found probe)
      throws InterruptedException {
    long started = clock.nanos();
    ProbeStatus status = negotiator.status(probe, true, restarts);
    String found =
        "found %d %sdevices in init mode %s"
            .formatted(
                probe.opened().devices().size(),
                status.simulated() ? "simulated " : "",
                Text.lower(probe.mode()));
    if (!found.equals(lastFound)) {
      LOG.info(found);
      lastFound = found;
    }
    node.attach(probe.session(), probe.opened(), status);
    String ending;
    try (ProbeSession session = probe.session()) {
      Optional<InitNegotiator.Found> next = watch(session, probe);
      trouble = null;
      return next;
    } catch (ProbeEndedException e) {
      ending = Text.printable(e.getMessage());
    }
    boolean steady = clock.nanos() - started > STEADY.toNanos();
    if (steady || !ending.equals(lastEnding)) {
      LOG.warn("{}; starting another", ending);
      lastEnding = ending;
    }
    boolean worked = node.hasAnsweredARound();
    boolean culpritFound =
        node.probeEnded(probe.session().announced(), negotiator.status(probe, false, ++restarts));
    if (steady || culpritFound) {
      afterWork.reset();
    }
    if (worked || culpritFound) {
      afterNoWork.reset();
    }
    fruitlessProbes = worked || culpritFound ? 0 : fruitlessProbes + 1;
    trouble =
        fruitlessProbes < CRASH_LOOP
            ? null
            : Problem.of(
                ProblemCode.PROBE_RESTARTING,
                "probes keep ending before they have read everything: " + ending);
    clock.sleep((worked ? afterWork : afterNoWork).next());
    return negotiator.find();
  }

  /** Returns what a rediscovery found. The old probe serves until then, so readings have no gap. */
  private Optional<InitNegotiator.Found> watch(ProbeSession session, InitNegotiator.Found probe)
      throws ProbeEndedException, InterruptedException {
    long started = clock.nanos();
    long searchAt = started + whileMissing.peek().toNanos();
    long restAt = started;
    long retryAt = clock.after(whileStopgap.peek());
    boolean changed = false;
    while (true) {
      boolean stuck = checkOn(session);
      if (!stuck && negotiator.isStopgap(probe) && clock.hasReached(retryAt)) {
        Optional<InitNegotiator.Found> better = negotiator.findBetterThan(probe);
        if (better.isPresent()) {
          whileStopgap.reset();
          return better;
        }
        node.update(negotiator.status(probe, true, restarts));
        retryAt = clock.after(whileStopgap.next());
      }
      if (hotplug.hasChanged()) {
        changed = true;
        whileMissing.reset();
        searchAt = clock.nanos();
      }
      Set<String> withoutPorts =
          probe.opened().missingLibraries().contains("libnl-genl")
              ? Set.of()
              : node.cardsWithoutPorts();
      boolean lacking =
          changed
              || probe.opened().unlisted().mayAppear()
              || node.isMissingDevices()
              || !withoutPorts.isEmpty();
      if (!lacking && clock.nanos() - started > STEADY.toNanos()) {
        whileMissing.reset();
      }
      boolean rest = clock.hasReached(restAt) && node.hasCardThatNeedsRest();
      if (!stuck && !rest && !(lacking && clock.hasReached(searchAt))) {
        continue;
      }
      // A driver lists everything once and closes nothing, so each of these takes a new process.
      Optional<InitNegotiator.Found> found = negotiator.findBeside(session, changed);
      if (changed && (found.isPresent() || negotiator.gpusAreGone())) {
        node.startAfresh();
        return found;
      } else if (found.isPresent()
          && (stuck || node.hasCardThatNeedsRest() || isBetter(found.get(), withoutPorts))) {
        if (stuck) {
          restarts++;
          LOG.warn("the probe is stuck in a driver call; another takes over");
        }
        whileAwake.reset();
        whileMissing.next();
        return found;
      }
      found.ifPresent(useless -> useless.session().close());
      boolean fabricMayBeStarting =
          !withoutPorts.isEmpty() && clock.nanos() - started < FABRIC_START.toNanos();

      searchAt =
          clock.nanos() + (fabricMayBeStarting ? FABRIC_RETRY : whileMissing.next()).toNanos();
      restAt = rest && found.isEmpty() ? clock.nanos() + whileAwake.next().toNanos() : restAt;
      if (changed) {
        trouble =
            Problem.of(
                ProblemCode.REDISCOVERY_FAILED,
                "a new probe found no device, so the old one serves on; see init_attempts");
        node.update(negotiator.status(probe, true, restarts));
      }
    }
  }

  private boolean isBetter(InitNegotiator.Found candidate, Set<String> withoutPorts)
      throws InterruptedException {
    return node.lacksAnyOf(candidate.opened().devices())
        || (!withoutPorts.isEmpty() && candidate.listsPortsOn(withoutPorts));
  }

  /** Returns whether the probe is stuck in a call that holds up other readings. */
  private boolean checkOn(ProbeSession session) throws ProbeEndedException, InterruptedException {
    if (session.receive(Reply.Pong.class, PING_PERIOD).isPresent()) {
      throw new ProbeEndedException("the probe answered out of turn");
    }
    boolean stuck = false;
    if (!node.isAnswering(PING_PERIOD)) {
      session.send(new Request.Ping());
      stuck = node.isTimeToReplace(session.expect(Reply.Pong.class, PING_LIMIT).stuck());
    }
    if (fruitlessProbes > 0 && node.hasAnsweredARound()) {
      fruitlessProbes = 0;
      trouble = null;
    }
    return stuck;
  }

  public List<Problem> problems() {
    Problem known = trouble;
    return known == null ? List.of() : List.of(known);
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
