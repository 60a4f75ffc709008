package org.zesd.internal.sampler;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.Problem;
import org.zesd.internal.Text;
import org.zesd.internal.snapshot.ProbeStatus;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;
import org.zesd.l0.InitMode;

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

  private final Finder finder;
  private final NodeState node;
  private final Changes changes;
  private final Backoff afterWork = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(2));
  private final Backoff afterNoWork = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(30));
  private final Backoff whileMissing = new Backoff(Duration.ofSeconds(2), Duration.ofMinutes(5));
  private final Backoff whileAwake = new Backoff(Duration.ofSeconds(5), Duration.ofHours(1));
  private final Thread thread = new Thread(this::run, "supervisor");
  private long restarts;
  private int fruitlessProbes;
  private volatile @Nullable Problem trouble;
  private String lastFinding = "";
  private String lastEnding = "";

  public Supervisor(Probes probes, List<InitMode> modes, NodeState node, Changes changes) {
    this.finder = new Finder(probes, modes);
    this.node = node;
    this.changes = changes;
  }

  public void start() {
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    try {
      Optional<Finder.Found> next = finder.find();
      while (true) {
        next = next.isPresent() ? work(next.get()) : waitForDevices();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Optional<Finder.Found> waitForDevices() throws InterruptedException {
    node.foundNothing(finder.status(null, false, restarts), finder.unlisted());
    long due = System.nanoTime() + whileMissing.next().toNanos();
    while (System.nanoTime() - due < 0) {
      if (changes.await(PING_PERIOD)) {
        whileMissing.reset();
        break;
      }
    }
    return finder.findAfresh(true);
  }

  /** Works with a probe for as long as it lasts, and returns the next. */
  private Optional<Finder.Found> work(Finder.Found probe) throws InterruptedException {
    long started = System.nanoTime();
    ProbeStatus status = finder.status(probe, true, restarts);
    String finding =
        "found %d %sdevices in init mode %s"
            .formatted(
                probe.opened().devices().size(),
                status.simulated() ? "simulated " : "",
                Text.lower(probe.mode()));
    if (!finding.equals(lastFinding)) {
      LOG.info(finding);
      lastFinding = finding;
    }
    node.attach(probe.session(), probe.opened(), status);
    String ending;
    try (ProbeSession session = probe.session()) {
      Optional<Finder.Found> next = watch(session, probe);
      trouble = null;
      return next;
    } catch (ProbeEndedException e) {
      ending = Text.printable(e.getMessage());
    }
    boolean steady = System.nanoTime() - started > STEADY.toNanos();
    if (steady || !ending.equals(lastEnding)) {
      LOG.warn("{}; starting another", ending);
      lastEnding = ending;
    }
    boolean worked = node.hasAnsweredARound();
    boolean culpritFound =
        node.probeEnded(probe.session().announced(), finder.status(probe, false, ++restarts));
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
                "probe_restarting",
                "probes keep ending before they have read everything: " + ending);
    Thread.sleep((worked ? afterWork : afterNoWork).next().toMillis());
    return finder.find();
  }

  /** Returns what a rediscovery found. The old probe serves until then, so readings have no gap. */
  private Optional<Finder.Found> watch(ProbeSession session, Finder.Found probe)
      throws ProbeEndedException, InterruptedException {
    long started = System.nanoTime();
    long searchAt = started + whileMissing.peek().toNanos();
    long restAt = started;
    boolean changed = false;
    while (true) {
      boolean stuck = checkOn(session);
      if (changes.await(Duration.ZERO)) {
        changed = true;
        whileMissing.reset();
        searchAt = System.nanoTime();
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
      if (!lacking && System.nanoTime() - started > STEADY.toNanos()) {
        whileMissing.reset();
      }
      boolean rest = System.nanoTime() - restAt >= 0 && node.hasCardThatNeedsRest();
      if (!stuck && !rest && !(lacking && System.nanoTime() - searchAt >= 0)) {
        continue;
      }
      // A driver lists everything once and closes nothing, so each of these takes a new process.
      Optional<Finder.Found> found = finder.findBeside(session, changed);
      if (changed && (found.isPresent() || finder.gpusAreGone())) {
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
          !withoutPorts.isEmpty() && System.nanoTime() - started < FABRIC_START.toNanos();

      searchAt =
          System.nanoTime() + (fabricMayBeStarting ? FABRIC_RETRY : whileMissing.next()).toNanos();
      restAt = rest && found.isEmpty() ? System.nanoTime() + whileAwake.next().toNanos() : restAt;
      if (changed) {
        trouble =
            Problem.of(
                "rediscovery_failed",
                "a new probe found no device, so the old one serves on; see init_attempts");
        node.update(finder.status(probe, true, restarts));
      }
    }
  }

  private boolean isBetter(Finder.Found candidate, Set<String> withoutPorts)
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
