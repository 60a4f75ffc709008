package org.zesd.internal.server.books;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.zesd.internal.model.Job;

/**
 * The jobs that have had their line, so that none gets another, and the newest of their reports.
 */
final class ClosedJobs {
  /** More than a source lists at once. */
  private static final int MOST_KEYS = 4096;

  private static final int MOST_REPORTED_DEVICES = 2048;
  private static final long REPORTED_FOR_NANOS = Duration.ofMinutes(10).toNanos();

  private record Recent(String run, JobAccounts.Ended ended, long closedNanos) {
    int size() {
      return 1 + ended.report().devices().size();
    }
  }

  /** Those that were listed last come last. */
  private final Map<String, Boolean> keys = new LinkedHashMap<>(16, 0.75f, true);

  private final Deque<Recent> recent = new ArrayDeque<>();
  private int reportedDevices;

  void add(String key) {
    keys.put(key, true);
    if (keys.size() > MOST_KEYS) {
      keys.remove(keys.keySet().iterator().next());
    }
  }

  /** Asking keeps the key from being forgotten. */
  boolean has(String key) {
    return keys.get(key) != null;
  }

  boolean forget(String key) {
    return keys.remove(key) != null;
  }

  boolean hasAnyRunOf(String id) {
    return keys.keySet().stream().anyMatch(key -> key.startsWith(Job.key(id, "")));
  }

  List<String> keys() {
    return List.copyOf(keys.keySet());
  }

  void keep(String run, JobAccounts.Ended ended, long nanos) {
    recent.add(new Recent(run, ended, nanos));
    reportedDevices += recent.getLast().size();
    forgetOldReports(nanos);
  }

  void forgetOldReports(long nanos) {
    while (reportedDevices > MOST_REPORTED_DEVICES
        || (!recent.isEmpty() && nanos - recent.element().closedNanos > REPORTED_FOR_NANOS)) {
      reportedDevices -= recent.remove().size();
    }
  }

  /** Of its last run, unless one is named. */
  Optional<JobAccounts.Ended> find(String id, Optional<String> run) {
    return recent.stream()
        .filter(
            each ->
                id.equals(each.ended.report().labels().jobId())
                    && run.map(each.run::equals).orElse(true))
        .map(Recent::ended)
        .reduce((earlier, later) -> later);
  }
}
