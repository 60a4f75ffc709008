package org.zesd.internal.cli.jobs;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A job, an array's task or a heterogeneous job's part, with all its attempts, as Slurm knows it.
 *
 * @param rawId the id in its SLURM_JOB_ID, and so in its reports
 * @param id as squeue shows it, such as 17_2 or 100+1
 * @param start of its first attempt; empty if none has begun
 * @param nodes summed over its attempts, like {@code gpus}, which is 0 if Slurm does not count them
 */
public record SlurmJob(
    String rawId,
    String id,
    String user,
    Optional<Instant> start,
    boolean hasEnded,
    int attempts,
    long nodes,
    long gpus,
    String adminComment,
    String systemComment) {
  /** By how much a node's clock may be behind the controller's. */
  private static final Duration CLOCK_SLACK = Duration.ofMinutes(10);

  /** Slurm gives an id out again, so a report with it may be an earlier job's. */
  public boolean owns(@Nullable String reportsUser, Optional<Instant> reportsEnd) {
    return start.isPresent()
        && (reportsUser == null || user.isEmpty() || reportsUser.equals(user))
        && reportsEnd.map(end -> end.isAfter(start.get().minus(CLOCK_SLACK))).orElse(true);
  }

  /** Where Slurm counts no GPUs for any part of a job, each part may have had some. */
  public boolean hadNoGpu(boolean areGpusCounted) {
    return start.isEmpty() ? hasEnded : areGpusCounted && gpus == 0;
  }

  public boolean isATask() {
    return id.contains("_");
  }

  /** A node on which the job had no GPU writes no line, so it is enough to have all its GPUs. */
  public long reportsMissingFrom(Total total) {
    return gpus > 0 && total.gpus() >= gpus ? 0 : Math.max(0, nodes - total.reports());
  }

  Optional<Summary> summary() {
    return Summary.in(systemComment).or(() -> Summary.in(adminComment));
  }
}
