package org.zesd.internal.server.supervisor;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.InitAttempt;
import org.zesd.internal.model.InitMode;
import org.zesd.internal.model.ProbeStatus;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Unlisted;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.os.Clock;
import org.zesd.internal.os.Text;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;

/** Finds an init mode that works, each try in a fresh probe. */
final class InitNegotiator {
  private static final Duration IDENTITY_LIMIT = Duration.ofSeconds(8);

  /** A probe whose init worked. */
  record Found(ProbeSession session, InitMode mode, Reply.Opened opened) {
    /** Asks a probe that is not yet at work whether it has fabric ports on any of these cards. */
    boolean listsPortsOn(Set<String> keys) throws InterruptedException {
      List<Integer> domains = new ArrayList<>(Collections.nCopies(Identity.MAX_DEVICES, 0));
      List<Identity> cards =
          opened.devices().stream().filter(card -> keys.contains(card.key())).toList();
      cards.forEach(card -> domains.set(card.position(), Domain.FABRIC.bit()));
      BlockingQueue<Reply.Samples> answers = new LinkedBlockingQueue<>();
      session.onSamples(answers::add);
      session.send(new Request.Read(domains, List.of(), true, false));
      for (int left = cards.size(); left > 0; left--) {
        Reply.Samples answer = answers.poll(IDENTITY_LIMIT.toNanos(), TimeUnit.NANOSECONDS);
        if (answer == null) {
          return false;
        } else if (answer.domains().stream().anyMatch(fabric -> !fabric.samples().isEmpty())) {
          return true;
        }
      }
      return false;
    }
  }

  private final ProbeSession.Opener probes;
  private final List<InitMode> modes;
  private final Clock clock;
  private final Map<InitMode, InitAttempt> attempts = new EnumMap<>(InitMode.class);
  private final Set<Problem> problems = new LinkedHashSet<>();

  /** The positions of devices that crash or hang when asked what they are. */
  private final Set<Integer> skipped = new TreeSet<>();

  private @Nullable InitMode lastMode;

  /** The last probe of the first mode, if that ran out of time and so settled nothing. */
  private @Nullable ProbeSession timedOut;

  private Unlisted unlisted = Unlisted.NONE;
  private boolean simulated;
  private BooleanSupplier abandoned = () -> false;

  InitNegotiator(ProbeSession.Opener probes, List<InitMode> modes, Clock clock) {
    this.clock = clock;
    this.probes = probes;
    this.modes = modes;
  }

  /**
   * The mode that worked last goes first, since the other may take its whole time limit to fail.
   */
  Optional<Found> find() throws InterruptedException {
    problems.clear();
    for (InitMode mode :
        modes.stream().sorted(Comparator.comparing(each -> each != lastMode)).toList()) {
      Optional<Found> found = find(mode);
      if (found.isPresent()) {
        lastMode = mode;
        return found;
      }
      skipped.clear();
    }
    return Optional.empty();
  }

  /** Gives devices that were skipped another chance, and with {@code everyMode} the modes too. */
  Optional<Found> findAfresh(boolean everyMode) throws InterruptedException {
    skipped.clear();
    if (everyMode || OldLoader.costsACard(unlisted)) {
      lastMode = null;
    }
    return lastMode == null ? find() : find(lastMode);
  }

  /**
   * As {@link #findAfresh}, but gives up if the probe at work dies, which needs replacing first.
   */
  Optional<Found> findBeside(ProbeSession working, boolean everyMode) throws InterruptedException {
    return beside(working, () -> findAfresh(everyMode));
  }

  private interface Search {
    Optional<Found> run() throws InterruptedException;
  }

  private Optional<Found> beside(ProbeSession working, Search search) throws InterruptedException {
    InitMode mode = lastMode;
    Set<Integer> known = Set.copyOf(skipped);
    ProbeSession unsettled = timedOut;
    abandoned = working::isGone;
    Optional<Found> found = search.run();
    abandoned = () -> false;
    if (found.isEmpty()) {
      lastMode = mode;
      skipped.addAll(known);
      // A search that was given up has settled nothing.
      timedOut = timedOut == null && working.isGone() ? unsettled : timedOut;
    }
    return found;
  }

  /** Whether the probe is in the fallback mode only because the better one ran out of time. */
  boolean isStopgap(Found probe) {
    return timedOut != null && probe.mode() != modes.get(0);
  }

  /**
   * Tries the better mode again, beside a stopgap. It does not while the last such probe is still
   * in the driver, since those that hang in the kernel would pile up.
   */
  Optional<Found> findBetterThan(Found stopgap) throws InterruptedException {
    if (timedOut == null || (timedOut.pid() != 0 && !timedOut.isGone())) {
      return Optional.empty();
    }
    return beside(
        stopgap.session(),
        () -> {
          skipped.clear();
          lastMode = modes.get(0);
          return find(modes.get(0));
        });
  }

  /** Whether the last search found nothing because the kernel no longer has a usable GPU. */
  boolean gpusAreGone() {
    return problems.stream()
        .anyMatch(
            problem ->
                problem.code() == ProblemCode.NO_GPU
                    || problem.code() == ProblemCode.NO_KERNEL_DRIVER);
  }

  private Optional<Found> find(InitMode mode) throws InterruptedException {
    // One death proves little: the probe may have been killed from outside.
    Set<Integer> suspects = new HashSet<>();
    int sparesLeft = mode == lastMode ? 2 : 0;
    while (!abandoned.getAsBoolean()) {
      ProbeSession session;
      try {
        session = probes.open();
      } catch (IOException e) {
        attempts.put(mode, InitAttempt.of("no probe could be started: " + Text.cause(e)));
        return Optional.empty();
      }
      boolean isPreferred = mode == modes.get(0);
      timedOut = isPreferred ? null : timedOut;
      try {
        return open(session, mode);
      } catch (ProbeEndedException e) {
        session.close();
        timedOut = isPreferred && e.wasSilent() ? session : timedOut;
        attempts.put(mode, InitAttempt.of(String.valueOf(e.getMessage())));
        Optional<Integer> culprit =
            session.announced().map(Call::position).filter(position -> !skipped.contains(position));
        if (culprit.isEmpty() && (e.wasSilent() || sparesLeft-- == 0)) {
          return Optional.empty();
        }
        culprit
            .filter(position -> e.wasSilent() || !suspects.add(position))
            .ifPresent(skipped::add);
      }
    }
    return Optional.empty();
  }

  private Optional<Found> open(ProbeSession session, InitMode mode)
      throws ProbeEndedException, InterruptedException {
    simulated = session.greet(new Request.Open(mode, List.copyOf(skipped))).simulated();
    long deadline = clock.nanos() + ProbeSession.INIT_LIMIT.toNanos();
    Optional<Reply.Opened> reply = Optional.empty();
    while (reply.isEmpty()) {
      if (abandoned.getAsBoolean()) {
        session.close();
        return Optional.empty();
      } else if (session.hasBeenInACallFor(IDENTITY_LIMIT)) {
        throw ProbeEndedException.silent(IDENTITY_LIMIT);
      } else if (session.announced().isEmpty() && clock.nanos() - deadline > 0) {
        throw ProbeEndedException.silent(ProbeSession.INIT_LIMIT);
      }
      reply = session.receive(Reply.Opened.class, Duration.ofMillis(500));
    }
    attempts.put(mode, reply.get().attempt());
    InitAttempt preferred = attempts.get(InitMode.ZES);
    if (mode == InitMode.LEGACY
        && preferred != null
        && preferred.obstacle() == InitAttempt.Obstacle.OLD_LOADER) {
      reply = reply.map(OldLoader::blame);
    }
    unlisted = reply.get().unlisted();
    if (reply.get().devices().isEmpty()) {
      problems.addAll(reply.get().problems());
      session.close();
      return Optional.empty();
    }
    return Optional.of(new Found(session, mode, reply.get()));
  }

  /** What the last probe saw on the bus, and could not list. */
  Unlisted unlisted() {
    return unlisted;
  }

  /** How things stand with that probe, or after a search that found none. */
  ProbeStatus status(@Nullable Found probe, boolean running, long restarts) {
    return probe == null
        ? new ProbeStatus(
            null, simulated, Map.copyOf(attempts), restarts, null, explained(), List.of())
        : new ProbeStatus(
            probe.mode(),
            simulated,
            Map.copyOf(attempts),
            restarts,
            running ? probe.session().pid() : null,
            problemsOf(probe),
            probe.opened().missingLibraries());
  }

  private List<Problem> problemsOf(Found probe) {
    List<Problem> all = new ArrayList<>(probe.opened().problems());
    if (isStopgap(probe)) {
      all.add(
          Problem.of(
              ProblemCode.INIT_TIMED_OUT,
              "zesInit ran out of time and is tried again; until then the legacy mode serves, which cannot read xe cards"));
    }
    return all;
  }

  private List<Problem> explained() {
    if (!problems.isEmpty()) {
      return List.copyOf(problems);
    }
    String answers =
        attempts.entrySet().stream()
            .map(attempt -> Text.lower(attempt.getKey()) + ": " + attempt.getValue().answer())
            .collect(joining("; "));
    String cards =
        unlisted.missing().stream().map(card -> card.identity().key()).collect(joining(", "));
    return List.of(
        Problem.of(
            ProblemCode.INIT_FAILED,
            "Level Zero did not start"
                + (cards.isEmpty() ? "" : " for " + cards)
                + " ("
                + answers
                + ")"));
  }
}
