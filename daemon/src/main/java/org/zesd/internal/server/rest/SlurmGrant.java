package org.zesd.internal.server.rest;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.zesd.internal.model.Ids;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.server.http.Refusal;

/**
 * The GPUs that Slurm gave a process. Slurm writes their numbers into {@code ZE_AFFINITY_MASK},
 * where they count whole cards in the order of gres.conf, though the driver reads them otherwise.
 */
final class SlurmGrant {
  private final Query query;
  private final Set<String> numbers;

  SlurmGrant(Query query) {
    this.query = query;
    this.numbers = Query.items(query.text("slurm_numbers").orElse(""));
  }

  boolean exists() {
    return query.text("slurm_gpus").isPresent() || query.text("slurm_fault").isPresent();
  }

  /** Whether Slurm has given this task fewer GPUs than its step has on the node. */
  boolean isPerTask() {
    return exists() && numbers.size() < query.number("SLURM_GPUS_ON_NODE", 0, 1 << 20).orElse(0);
  }

  /** False outside Slurm, where it has no GPUs, and where somebody has set a mask of their own. */
  boolean decides(Set<String> mask) {
    if (!exists()) {
      return false;
    } else if (mask.isEmpty()) {
      return true;
    }
    // Within a cgroup Slurm counts from 0. It writes the same list for OpenCL, unless told not to.
    Set<String> fromZero =
        IntStream.range(0, numbers.size()).mapToObj(Integer::toString).collect(Collectors.toSet());
    return query.text("ZESD_RANK_DEVICE").isEmpty()
        && (mask.equals(numbers)
            || mask.equals(query.text("GPU_DEVICE_ORDINAL").map(Query::items).orElse(fromZero)));
  }

  List<Target> targets(Snapshot seen) {
    Optional<String> fault = query.text("slurm_fault");
    if (fault.isPresent() && isConfined(seen)) {
      return seen.devices().stream().map(Target::of).toList();
    } else if (fault.isPresent()) {
      throw new Refusal(409, "cannot tell which GPUs Slurm gave this job: " + fault.get());
    }
    List<Target> targets = new ArrayList<>();
    for (String name : Query.items(query.text("slurm_gpus").orElse(""))) {
      List<Target> found = Ids.findGiven(name, query.snapshot().devices());
      if (found.size() != 1) {
        throw new Refusal(409, "Slurm gave this job " + name + ", which zesd does not know");
      }
      targets.addAll(found);
    }
    if (targets.isEmpty()) {
      throw new Refusal(409, "Slurm gave this job no GPU");
    }
    return targets;
  }

  /** A cgroup that leaves as many cards as Slurm gave tells which they are. */
  private boolean isConfined(Snapshot seen) {
    return !numbers.isEmpty() && seen.devices().size() == numbers.size();
  }
}
