package org.zesd.internal.server.rest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.zesd.internal.model.DeviceSelector;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.NodeTopology;
import org.zesd.internal.model.Target;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.CallerConnection;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.placement.Launches;
import org.zesd.internal.server.placement.Wish;
import org.zesd.topology.CpuSet;

/** A GPU, cores and a NIC for each rank: for a launcher that asks once, or for a rank by itself. */
final class PlacementRoutes {
  static final List<String> OF_A_RANK =
      List.of(
          "per",
          "ranks",
          "dry_run",
          "cpus",
          "launcher_cpus",
          "launcher",
          "SLURM_GPUS_ON_NODE",
          "OMP_NUM_THREADS");

  private enum Per {
    TILE,
    DEVICE
  }

  private enum Format {
    JSON,
    SHELL
  }

  private final Launches launches = new Launches();

  static Body placement(Query query) {
    int ranks =
        query
            .number("ranks", 1, LocalRank.MAX_RANKS)
            .orElseThrow(
                () -> new Refusal(400, "ranks is missing: give the number of ranks on this node"));
    Optional<Integer> rank = query.number("rank", 0, ranks - 1);
    JobView job = query.job();
    RankPlan plan = alike(job, wish(query, job, usable(query, job)), ranks);
    if (query.choice("format", Format.JSON) == Format.SHELL) {
      return Body.text(
          plan.toShell(rank.orElseThrow(() -> new Refusal(400, "format=shell needs a rank"))));
    }
    return Body.json(rank.map(plan::only).orElse(plan).toJson());
  }

  /** For zesd-place: the rank's variables as NAME=VALUE lines, or for a dry run the whole plan. */
  Answer rank(Query query) {
    JobView job = CallerEnvironment.job(query);
    SlurmGrant slurm = new SlurmGrant(query);
    Wish wish = wish(query, job, withinGrant(usable(query, job), slurm, job));
    Optional<Integer> asked = query.number("ranks", 1, LocalRank.MAX_RANKS);
    Optional<LocalRank> found = asked.isPresent() ? Optional.empty() : LocalRank.of(query);
    boolean dryRun = query.text("dry_run").isPresent();
    if (found.isEmpty() && !dryRun) {
      throw new Refusal(
          400, "no local rank is set; start this under mpiexec, mpirun, srun, flux or torchrun");
    } else if (found.isEmpty()) {
      return Body.text(alike(job, wish, asked.orElse(wish.targets().size())).toTable());
    }
    LocalRank local = found.get();
    Function<RankPlan, Body> reply =
        plan ->
            Body.text(
                !dryRun
                    ? variables(query, plan, local.rank())
                    : local.rank() == 0 ? plan.toTable() : "");
    boolean perTask = local.launcher() == LocalRank.Launcher.SLURM && slurm.isPerTask();
    boolean differs = wish.bound() || perTask;
    boolean mayDiffer =
        (local.launcher() == LocalRank.Launcher.SLURM && slurm.exists())
            || !Query.mask(query.text("ZE_AFFINITY_MASK").orElse("")).isEmpty()
            || CallerEnvironment.selector(query).filter(DeviceSelector::counts).isPresent();
    if (local.ranks() == 1 || !(differs || mayDiffer)) {
      return reply.apply(alike(job, wish, local.ranks()));
    }
    String key =
        query.uid()
            + " "
            + query.text("per")
            + " "
            + (local.launch().isEmpty() ? query.text("launcher").orElse("") : local.launch());
    NodeTopology node = TopologyRoutes.export(job.snapshot());
    return context ->
        CallerConnection.of(context)
            .waitFor(
                () ->
                    launches
                        .join(key, node, local.rank(), local.ranks(), wish, differs)
                        .<Answer>handle(
                            (byRank, fault) ->
                                fault == null
                                    ? reply.apply(new RankPlan(job, byRank))
                                    : new Refusal(
                                        400,
                                        "cpus: "
                                            + Objects.requireNonNullElse(fault.getCause(), fault)
                                                .getMessage()))
                        .thenCompose(answer -> answer.writeOrRefuse(context)));
  }

  private static List<Target> usable(Query query, JobView job) {
    List<Target> usable = job.usable(query.choice("per", Per.TILE) == Per.TILE);
    if (usable.isEmpty()) {
      throw new Refusal(
          409,
          job.usable(true).isEmpty()
              ? "this job can use no GPU; check its render nodes, its mask and zesd health"
              : "this job can use no GPU whole, as its mask or selector leaves only single tiles");
    }
    return usable;
  }

  /** Without cgroups, a mask of the user's own can name another job's card. */
  private static List<Target> withinGrant(List<Target> usable, SlurmGrant slurm, JobView job) {
    if (slurm.exists()) {
      JobView granted =
          JobView.given(job.snapshot(), job.hierarchy(), slurm.targets(job.snapshot()));
      usable.stream()
          .filter(target -> !granted.mayUse(target))
          .findFirst()
          .ifPresent(
              other -> {
                throw new Refusal(
                    409,
                    "ZE_AFFINITY_MASK selects "
                        + other.id()
                        + ", which Slurm did not give this job");
              });
    }
    return usable;
  }

  private static Wish wish(Query query, JobView job, List<Target> usable) {
    try {
      CpuSet all = TopologyRoutes.export(job.snapshot()).host().cpus();
      CpuSet cpus = query.text("cpus").map(CpuSet::parse).orElse(all);
      CpuSet ofLauncher = query.text("launcher_cpus").map(CpuSet::parse).orElse(cpus);
      return Wish.of(usable, cpus, !ofLauncher.equals(cpus));
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, "cpus: " + e.getMessage());
    }
  }

  private static RankPlan alike(JobView job, Wish wish, int ranks) {
    try {
      return RankPlan.of(job, wish.placeAlike(TopologyRoutes.export(job.snapshot()), ranks));
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, "cpus: " + e.getMessage());
    }
  }

  private static String variables(Query query, RankPlan plan, int rank) {
    Map<String, String> variables = plan.variables(rank);
    // COMBINED numbers tiles as FLAT does, but shows them differently.
    query
        .text("ZE_FLAT_DEVICE_HIERARCHY")
        .ifPresent(own -> variables.put("ZE_FLAT_DEVICE_HIERARCHY", own));
    // Its numbers would now count within the rank's one device.
    CallerEnvironment.selector(query)
        .filter(DeviceSelector::counts)
        .ifPresent(selector -> variables.put("ONEAPI_DEVICE_SELECTOR", selector.withoutNumbers()));
    if (query.text("OMP_NUM_THREADS").isEmpty()) {
      variables.put(
          "OMP_NUM_THREADS", Integer.toString(requireNonNull(plan.byRank().get(rank)).cores()));
    }
    return variables.entrySet().stream().map(pair -> pair + "\n").collect(joining());
  }
}
