package org.zesd.internal.server.supervisor;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;

/** Every probe that has been started and is not yet gone, so that none is forgotten or piles up. */
public final class ProbeRegistry implements ProbeSession.Opener, AutoCloseable {
  private static final int MAX_UNDEAD = 3;

  private final ProbeLink.Opener opener;
  private final Set<FramedSession> sessions = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public ProbeRegistry(ProbeLink.Opener opener) {
    this.opener = opener;
  }

  @Override
  public ProbeSession open() throws IOException {
    if (undead().size() >= MAX_UNDEAD) {
      throw new IOException(MAX_UNDEAD + " earlier probes will not die");
    }
    FramedSession session = new FramedSession(opener.open());
    sessions.add(session);
    if (closed) {
      session.stop();
    }
    return session;
  }

  private List<Long> undead() {
    sessions.removeIf(FramedSession::isGone);
    List<Long> pids = new ArrayList<>();
    for (FramedSession session : sessions) {
      if (session.isUndead()) {
        pids.add(session.pid());
      }
    }
    Collections.sort(pids);
    return pids;
  }

  public List<Problem> problems() {
    // One that has not greeted is slow to start, and has not been near the driver.
    List<Long> pids = undead().stream().filter(pid -> pid != 0).toList();
    return pids.isEmpty()
        ? List.of()
        : List.of(
            Problem.of(
                ProblemCode.PROBE_STUCK,
                "probes that were ended are still there, most likely stuck in the kernel driver: "
                    + pids));
  }

  @Override
  public void close() {
    closed = true;
    sessions.forEach(FramedSession::stop);
    sessions.stream()
        .filter(session -> !session.isUndead())
        .findAny()
        .ifPresent(FramedSession::close);
  }
}
