package org.zesd.internal.server.jobs;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.zesd.internal.model.Job;

/** Gives an end to the jobs that no epilog ends: a plain file's job ends when the file goes. */
final class RemovedFiles {
  /** Long enough for the books to see the end. */
  private static final long KEPT_NANOS = Duration.ofMinutes(1).toNanos();

  private static final int MOST_KEPT = 1024;

  private record Ended(Job job, long noticedNanos) {}

  private final Deque<Ended> ended = new ArrayDeque<>();
  private List<Job> running = List.of();
  private long listedNanos;

  /**
   * Takes a whole listing, and returns the jobs that have lately ended.
   *
   * @param longestPause after a longer time without a listing, an end cannot be dated
   * @param changedNanos when the folder last changed, which dates a removal better than a listing
   */
  List<Job> after(
      Map<String, Job> listed, long nanos, Duration longestPause, LongSupplier changedNanos) {
    if (nanos - listedNanos > longestPause.toNanos()) {
      loseSight();
    }
    for (Job job : running) {
      if (!listed.containsKey(job.key())) {
        long end =
            listed.values().stream()
                .filter(next -> next.isRunning() && next.id().equals(job.id()))
                .mapToLong(Job::startNanos)
                .findAny()
                .orElseGet(changedNanos);
        ended.add(new Ended(job.endedAt(Math.max(listedNanos, end)), nanos));
      }
    }
    while (ended.size() > MOST_KEPT
        || (!ended.isEmpty() && nanos - ended.element().noticedNanos > KEPT_NANOS)) {
      ended.remove();
    }
    running =
        listed.values().stream()
            .filter(job -> job.kind() == Job.Kind.PLAIN && job.isRunning())
            .toList();
    listedNanos = nanos;
    return ended.stream().map(Ended::job).toList();
  }

  /** Nobody knows when a file went while the folder could not be read. */
  void loseSight() {
    running = List.of();
  }
}
