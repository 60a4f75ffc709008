package org.zesd.internal.server.launch;

import java.util.List;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Target;
import org.zesd.topology.CpuSet;

/** Plans for ranks that all have one job's GPUs, and the CPUs that its variables name. */
public record Planner(Variables variables, JobView job, RecentPlans recent) {
  public static final int MAX_RANKS = 8192;

  private enum Per {
    TILE,
    DEVICE
  }

  public RankPlan alike(int ranks) {
    return alike(resources(usable()), ranks);
  }

  RankPlan alike(RankResources each, int ranks) {
    try {
      return RankPlan.of(job, recent.alike(HostTopology.of(job.snapshot()), each, ranks));
    } catch (IllegalArgumentException e) {
      throw badCpus(e);
    }
  }

  List<Target> usable() {
    List<Target> usable = job.usable(variables.choice("per", Per.TILE) == Per.TILE);
    if (usable.isEmpty()) {
      throw Rejection.conflict(
          job.usable(true).isEmpty()
              ? "this job can use no GPU; check its render nodes, its mask and zesd health"
              : "this job can use no GPU whole, as its mask or selector leaves only single tiles");
    }
    return usable;
  }

  RankResources resources(List<Target> usable) {
    try {
      CpuSet all = HostTopology.of(job.snapshot()).host().cpus();
      CpuSet cpus = variables.text("cpus").map(CpuSet::parse).orElse(all);
      CpuSet ofLauncher = variables.text("launcher_cpus").map(CpuSet::parse).orElse(cpus);
      return RankResources.of(usable, cpus, !ofLauncher.equals(cpus));
    } catch (IllegalArgumentException e) {
      throw badCpus(e);
    }
  }

  static Rejection badCpus(Throwable cause) {
    return Rejection.badValue("cpus: " + cause.getMessage());
  }
}
