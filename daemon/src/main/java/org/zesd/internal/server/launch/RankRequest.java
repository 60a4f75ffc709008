package org.zesd.internal.server.launch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.zesd.internal.model.DeviceSelector;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Target;

/**
 * What one {@code zesd-place} asks. The reply is the rank's variables as NAME=VALUE lines, or for a
 * dry run the whole plan.
 */
public final class RankRequest {
  /** Beside those of {@link CallerEnvironment}. */
  public static final List<String> PARAMETERS =
      Stream.concat(
              LocalRank.PARAMETERS.stream(),
              Stream.of(
                  "per",
                  "ranks",
                  "dry_run",
                  "cpus",
                  "launcher_cpus",
                  "launcher",
                  "OMP_NUM_THREADS"))
          .toList();

  private final CallerEnvironment caller;
  private final Variables variables;
  private final Planner planner;
  private final RankResources own;
  private final boolean isDryRun;
  private final LocalRank local;

  public RankRequest(CallerEnvironment caller, RecentPlans recent) {
    this.caller = caller;
    variables = caller.variables();
    planner = new Planner(variables, caller.job(), recent);
    own = planner.resources(requireGiven(planner.usable(), caller.slurm(), planner.job()));
    isDryRun = variables.text("dry_run").isPresent();
    Optional<Integer> asked = variables.number("ranks", 1, Planner.MAX_RANKS);
    Optional<LocalRank> found = asked.isPresent() ? Optional.empty() : LocalRank.of(variables);
    if (found.isEmpty() && !isDryRun) {
      throw Rejection.badValue(
          "no local rank is set; start this under mpiexec, mpirun, srun, flux or torchrun");
    }
    local = found.orElse(new LocalRank(null, 0, asked.orElse(own.targets().size()), ""));
  }

  /** Without cgroups, a mask of the user's own can name another job's card. */
  private static List<Target> requireGiven(List<Target> usable, SlurmGpus slurm, JobView job) {
    if (slurm.exists()) {
      JobView given = JobView.given(job.snapshot(), job.hierarchy(), slurm.targets(job.snapshot()));
      for (Target target : usable) {
        if (!given.mayUse(target)) {
          throw Rejection.conflict(
              "ZE_AFFINITY_MASK selects " + target.id() + ", which Slurm did not give this job");
        }
      }
    }
    return usable;
  }

  /**
   * Whether the launch's other ranks may have other GPUs or CPUs, and so have to be heard first.
   */
  public boolean needsTheOthers() {
    boolean mayDiffer =
        (local.launcher() == LocalRank.Launcher.SLURM && caller.slurm().exists())
            || !variables.mask("ZE_AFFINITY_MASK").isEmpty()
            || caller.selector().filter(DeviceSelector::counts).isPresent();
    return local.launcher() != null && local.ranks() > 1 && (differs() || mayDiffer);
  }

  private boolean differs() {
    return own.bound()
        || (local.launcher() == LocalRank.Launcher.SLURM && caller.slurm().isPerTask());
  }

  public String replyAlone() {
    return reply(planner.alike(own, local.ranks()));
  }

  /** It fails with a {@link Rejection}. Only the ranks of one {@code user} gather. */
  public CompletableFuture<String> replyTogether(Launches launches, OptionalLong user) {
    String launch =
        local.launch().isEmpty() ? variables.text("launcher").orElse("") : local.launch();
    String key = variables.text("per") + " " + launch;
    JobView job = planner.job();
    return launches
        .join(
            user, key, HostTopology.of(job.snapshot()), local.rank(), local.ranks(), own, differs())
        .handle(
            (byRank, fault) -> {
              if (fault != null) {
                throw Planner.badCpus(Objects.requireNonNullElse(fault.getCause(), fault));
              }
              return reply(new RankPlan(job, byRank));
            });
  }

  private String reply(RankPlan plan) {
    if (isDryRun) {
      return local.rank() == 0 ? plan.toTable() : "";
    }
    Map<String, String> set = plan.variables(local.rank());
    // COMBINED numbers tiles as FLAT does, but shows them differently.
    variables
        .text("ZE_FLAT_DEVICE_HIERARCHY")
        .ifPresent(chosen -> set.put("ZE_FLAT_DEVICE_HIERARCHY", chosen));
    // The selector's numbers would now count within the rank's one device.
    caller
        .selector()
        .filter(DeviceSelector::counts)
        .ifPresent(selector -> set.put("ONEAPI_DEVICE_SELECTOR", selector.withoutNumbers()));
    // Scripts take it for the number of their device, and a rank is left only one.
    if (LocalRank.isUnderTorchrun(variables)) {
      set.put("LOCAL_RANK", "0");
    }
    set.put("ZESD_LOCAL_RANK", Integer.toString(local.rank()));
    if (variables.text("OMP_NUM_THREADS").isEmpty()) {
      int cores = requireNonNull(plan.byRank().get(local.rank())).cores();
      set.put("OMP_NUM_THREADS", Integer.toString(cores));
    }
    return set.entrySet().stream().map(pair -> pair + "\n").collect(joining());
  }
}
