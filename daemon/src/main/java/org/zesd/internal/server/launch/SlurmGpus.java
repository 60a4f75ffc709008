package org.zesd.internal.server.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.zesd.internal.model.Ids;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;

/**
 * The GPUs that Slurm gave a process. Slurm writes their numbers into {@code ZE_AFFINITY_MASK},
 * where they count whole cards in the order of gres.conf, though the driver reads them otherwise.
 */
final class SlurmGpus {
  private final Variables variables;
  private final Snapshot node;
  private final Set<String> numbers;

  SlurmGpus(Variables variables, Snapshot node) {
    this.node = node;
    this.variables = variables;
    this.numbers = variables.items("slurm_numbers");
  }

  boolean exists() {
    return variables.text("slurm_gpus").isPresent() || variables.text("slurm_fault").isPresent();
  }

  /** Whether Slurm has given this task fewer GPUs than its step has on the node. */
  boolean isPerTask() {
    return exists()
        && numbers.size() < variables.number("SLURM_GPUS_ON_NODE", 0, 1 << 20).orElse(0);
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
    return variables.text("ZESD_RANK_DEVICE").isEmpty()
        && (mask.equals(numbers)
            || mask.equals(
                variables
                    .text("GPU_DEVICE_ORDINAL")
                    .map(list -> variables.items("GPU_DEVICE_ORDINAL"))
                    .orElse(fromZero)));
  }

  List<Target> targets(Snapshot seen) {
    Optional<String> fault = variables.text("slurm_fault");
    if (fault.isPresent() && isConfined(seen)) {
      return seen.devices().stream().map(Target::of).toList();
    } else if (fault.isPresent()) {
      throw Rejection.conflict("cannot tell which GPUs Slurm gave this job: " + fault.get());
    }
    List<Target> targets = new ArrayList<>();
    for (String name : variables.items("slurm_gpus")) {
      List<Target> found = Ids.findGiven(name, node.devices());
      if (found.size() != 1) {
        throw Rejection.conflict("Slurm gave this job " + name + ", which zesd does not know");
      }
      targets.addAll(found);
    }
    if (targets.isEmpty()) {
      throw Rejection.conflict("Slurm gave this job no GPU");
    }
    return targets;
  }

  /** A cgroup that leaves as many cards as Slurm gave tells which they are. */
  private boolean isConfined(Snapshot seen) {
    return !numbers.isEmpty() && seen.devices().size() == numbers.size();
  }
}
