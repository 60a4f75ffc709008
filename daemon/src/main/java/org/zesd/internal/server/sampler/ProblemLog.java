package org.zesd.internal.server.sampler;

import java.util.LinkedHashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.SnapshotSink;
import org.zesd.internal.os.Text;

/** Logs a problem when it begins and when it ends, not while it lasts. */
public final class ProblemLog implements SnapshotSink {
  private static final Logger LOG = LoggerFactory.getLogger(ProblemLog.class);

  private Map<String, Problem> current = Map.of();

  @Override
  public void accept(Snapshot snapshot) {
    Map<String, Problem> next = new LinkedHashMap<>();
    for (Problem problem : snapshot.problems()) {
      String name =
          Text.lower(problem.code()) + (problem.device() == null ? "" : " " + problem.device());
      next.put(name, problem);
      if (!current.containsKey(name)) {
        LOG.warn("{}: {}", name, Text.printable(problem.detail()));
      }
    }
    current.keySet().stream()
        .filter(name -> !next.containsKey(name))
        .forEach(name -> LOG.info("{}: over", name));
    current = next;
  }
}
