package org.zesd.internal.sampler;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.Problem;
import org.zesd.internal.Text;

/** Logs a problem when it begins and when it ends, not while it lasts. */
final class ProblemLog {
  private static final Logger LOG = LoggerFactory.getLogger(ProblemLog.class);

  private Map<String, Problem> current = Map.of();

  void update(List<Problem> problems) {
    Map<String, Problem> next = new LinkedHashMap<>();
    for (Problem problem : problems) {
      String name =
          problem.device() == null ? problem.code() : problem.code() + " " + problem.device();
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
