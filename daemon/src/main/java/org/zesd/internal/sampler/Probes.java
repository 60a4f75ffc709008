package org.zesd.internal.sampler;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.zesd.internal.Problem;

/** Every probe that has been started and is not yet gone, so that none is forgotten or piles up. */
public final class Probes implements AutoCloseable {
  private static final int MAX_UNDEAD = 3;

  private final ProbeLink.Opener opener;
  private final Set<ProbeSession> sessions = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public Probes(ProbeLink.Opener opener) {
    this.opener = opener;
  }

  ProbeSession open() throws IOException {
    if (undead().size() >= MAX_UNDEAD) {
      throw new IOException(MAX_UNDEAD + " earlier probes will not die");
    }
    ProbeSession session = new ProbeSession(opener.open());
    sessions.add(session);
    if (closed) {
      session.stop();
    }
    return session;
  }

  private List<Long> undead() {
    sessions.removeIf(ProbeSession::isGone);
    List<Long> pids = new ArrayList<>();
    for (ProbeSession session : sessions) {
      if (session.isUndead()) {
        pids.add(session.pid());
      }
    }
    Collections.sort(pids);
    return pids;
  }

  public List<Problem> problems() {
    List<Long> pids = undead();
    return pids.isEmpty()
        ? List.of()
        : List.of(
            Problem.of(
                "probe_stuck",
                "probes that were ended are still there, most likely stuck in the kernel driver: "
                    + pids));
  }

  @Override
  public void close() {
    closed = true;
    sessions.forEach(ProbeSession::stop);
    sessions.stream()
        .filter(session -> !session.isUndead())
        .findAny()
        .ifPresent(ProbeSession::close);
  }
}
