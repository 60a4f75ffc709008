package org.zesd.internal.sampler;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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

/** Finds an init mode that works, each try in a fresh probe, and replaces a probe that ends. */
public final class Supervisor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);

  /** A probe that lasted this long was not part of a crash loop. */
  private static final Duration STEADY = Duration.ofSeconds(30);

  private final ProbeLink.Opener opener;
  private final List<InitMode> modes;
  private final NodeState node;
  private final Backoff afterCrash = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(30));
  private final Backoff afterNothing = new Backoff(Duration.ofSeconds(2), Duration.ofMinutes(5));
  private final Map<InitMode, String> attempts = new EnumMap<>(InitMode.class);
  private final Thread thread = new Thread(this::run, "supervisor");
  private @Nullable InitMode lastMode;
  private boolean simulated;
  private long restarts;

  /** A probe whose init worked. */
  private record Working(ProbeSession session, InitMode mode, long pid, Reply.Opened opened) {}

  public Supervisor(ProbeLink.Opener opener, List<InitMode> modes, NodeState node) {
    this.opener = opener;
    this.modes = modes;
    this.node = node;
  }

  public void start() {
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    try {
      while (true) {
        Set<Problem> problems = new LinkedHashSet<>();
        Working probe = discover(problems);
        if (probe == null) {
          node.foundNothing(status(null, explained(problems)));
          Thread.sleep(afterNothing.next().toMillis());
        } else {
          afterNothing.reset();
          watch(probe);
          Thread.sleep(afterCrash.next().toMillis());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * The mode that worked last goes first, since the other may take its whole time limit to fail.
   */
  private @Nullable Working discover(Set<Problem> problems) throws InterruptedException {
    for (InitMode mode :
        modes.stream().sorted(Comparator.comparing(each -> each != lastMode)).toList()) {
      try {
        Working probe = attempt(mode, problems);
        if (probe != null) {
          return probe;
        }
      } catch (ProbeEndedException e) {
        attempts.put(mode, String.valueOf(e.getMessage()));
      } catch (IOException e) {
        attempts.put(mode, "no probe could be started: " + Text.cause(e));
      }
    }
    return null;
  }

  private @Nullable Working attempt(InitMode mode, Set<Problem> problems)
      throws IOException, ProbeEndedException, InterruptedException {
    ProbeSession session = new ProbeSession(opener.open());
    Working probe = null;
    try {
      Reply.Hello hello = session.greet(new Request.Open(mode));
      simulated = hello.simulated();
      Reply.Opened opened = session.expect(Reply.Opened.class, ProbeSession.INIT_LIMIT);
      attempts.put(mode, opened.answer());
      if (opened.devices().isEmpty()) {
        problems.addAll(opened.problems());
      } else {
        probe = new Working(session, mode, hello.pid(), opened);
      }
      return probe;
    } finally {
      if (probe == null) {
        session.close();
      }
    }
  }

  private void watch(Working probe) throws InterruptedException {
    long started = System.nanoTime();
    if (probe.mode() != lastMode) {
      LOG.info(
          "found {} {}devices in init mode {}",
          probe.opened().devices().size(),
          simulated ? "simulated " : "",
          Text.lower(probe.mode()));
    }
    lastMode = probe.mode();
    try (ProbeSession session = probe.session()) {
      node.attach(session, probe.opened().devices(), status(probe, probe.opened().problems()));
      while (session.receive(Duration.ofDays(1)).isEmpty()) {
        // Only samples are expected, and they go to the node.
      }
    } catch (ProbeEndedException e) {
      LOG.warn("{}; starting another", Text.printable(e.getMessage()));
    }
    restarts++;
    node.detach(
        new ProbeStatus(
            lastMode, simulated, Map.copyOf(attempts), restarts, null, probe.opened().problems()));
    if (System.nanoTime() - started > STEADY.toNanos()) {
      afterCrash.reset();
    }
  }

  private List<Problem> explained(Set<Problem> problems) {
    if (!problems.isEmpty()) {
      return List.copyOf(problems);
    }
    String answers =
        attempts.entrySet().stream()
            .map(attempt -> Text.lower(attempt.getKey()) + ": " + attempt.getValue())
            .collect(joining("; "));
    return List.of(Problem.of("init_failed", "Level Zero did not start (" + answers + ")"));
  }

  private ProbeStatus status(@Nullable Working probe, List<Problem> problems) {
    return new ProbeStatus(
        probe == null ? null : probe.mode(),
        simulated,
        Map.copyOf(attempts),
        restarts,
        probe == null ? null : probe.pid(),
        problems);
  }

  /** Ends the probe too. */
  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join(1000);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
