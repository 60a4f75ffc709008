package org.zesd.internal.server.books;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Job;
import org.zesd.internal.report.Report;

/**
 * The jobs that have had their line, so that none gets another, and the newest of their reports.
 */
final class ClosedJobs {
  /** More than a source lists at once. */
  private static final int MOST_KEYS = 4096;

  private static final int MOST_REPORTED_DEVICES = 2048;

  private record Recent(String run, JobAccounts.Ended ended) {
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

  void keep(String run, JobAccounts.Ended ended) {
    recent.add(new Recent(run, ended));
    reportedDevices += recent.getLast().size();
    while (reportedDevices > MOST_REPORTED_DEVICES) {
      reportedDevices -= recent.remove().size();
    }
  }

  List<JobAccounts.Ended> reports() {
    return recent.stream().map(Recent::ended).toList();
  }

  List<byte[]> writeReports() {
    return recent.stream()
        .map(
            each ->
                JsonWriter.document(
                    json ->
                        json.field("run", each.run)
                            .field("uid", each.ended.uid())
                            .field("pod", each.ended.isPod())
                            .field("report", each.ended.report().written())))
        .toList();
  }

  void readReports(List<String> lines) throws IOException {
    for (String line : lines) {
      JsonFields json = JsonFields.parse(line.getBytes(UTF_8));
      keep(
          json.get("run", String.class),
          new JobAccounts.Ended(
              json.find("uid", Double.class).map(Double::longValue).orElse(null),
              json.get("pod", Boolean.class),
              Report.read(json.get("report", JsonFields.class))));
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
