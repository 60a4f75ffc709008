package org.zesd.internal.server.launch;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A process's place among the ranks on this node, from the variables of its launcher.
 *
 * @param launcher null for a dry run outside any
 * @param launch what the launcher calls this launch, or "" if it has no name for it
 */
record LocalRank(@Nullable Launcher launcher, int rank, int ranks, String launch) {

  private static final Pattern TASKS = Pattern.compile("([0-9]{1,9})(?:\\(x([0-9]{1,9})\\))?");

  /** A launcher inherits the variables of the one that started it, so the inner ones come first. */
  enum Launcher {
    TORCHRUN("LOCAL_RANK", "LOCAL_WORLD_SIZE", List.of()),
    PALS("PALS_LOCAL_RANKID", "PALS_LOCAL_SIZE", List.of("PALS_APID")),
    OPEN_MPI("OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE", List.of()),
    HYDRA("MPI_LOCALRANKID", "MPI_LOCALNRANKS", List.of()),
    FLUX("FLUX_TASK_LOCAL_ID", "FLUX_JOB_SIZE", List.of("FLUX_JOB_ID")),
    SLURM("SLURM_LOCALID", "SLURM_STEP_TASKS_PER_NODE", List.of("SLURM_JOB_ID", "SLURM_STEP_ID"));

    private final String rank;
    private final String size;

    @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
    private final List<String> launch;

    Launcher(String rank, String size, List<String> launch) {
      this.rank = rank;
      this.size = size;
      this.launch = launch;
    }
  }

  static final List<String> PARAMETERS =
      Stream.concat(
              Stream.of(Launcher.values())
                  .flatMap(
                      each -> Stream.concat(Stream.of(each.rank, each.size), each.launch.stream())),
              Stream.of(
                  "RANK",
                  "GROUP_RANK",
                  "WORLD_SIZE",
                  "GROUP_WORLD_SIZE",
                  "ZESD_LOCAL_SIZE",
                  "FLUX_JOB_NNODES",
                  "SLURM_NODEID",
                  "SLURM_TASKS_PER_NODE"))
          .toList();

  /** Empty outside a launcher. */
  static Optional<LocalRank> of(Variables variables) {
    return Stream.of(Launcher.values())
        .filter(launcher -> variables.text(launcher.rank).isPresent())
        .filter(launcher -> launcher != Launcher.TORCHRUN || isUnderTorchrun(variables))
        .filter(launcher -> launcher != Launcher.PALS || !isSlurmPosingAsPals(variables))
        .findFirst()
        .map(launcher -> of(launcher, variables).withinSlurmsStep(variables));
  }

  /** Scripts set LOCAL_RANK by itself under any launcher. */
  static boolean isUnderTorchrun(Variables variables) {
    return variables.text(Launcher.TORCHRUN.rank).isPresent()
        && variables.text(Launcher.TORCHRUN.size).isPresent();
  }

  /** As with srun --mpi=cray_shasta. */
  private static boolean isSlurmPosingAsPals(Variables variables) {
    return variables.text(Launcher.PALS.size).isEmpty()
        && variables.text(Launcher.SLURM.rank).isPresent();
  }

  /** With --virtual-local-rank, torchrun tells every worker that it is the first. */
  private static Optional<Integer> behindAVirtualRank(Variables variables, int ranks) {
    Function<String, Optional<Integer>> number =
        name -> variables.number(name, 0, Integer.MAX_VALUE);
    boolean areNodesAlike =
        number
            .apply("WORLD_SIZE")
            .flatMap(
                all -> number.apply("GROUP_WORLD_SIZE").map(nodes -> all == (long) nodes * ranks))
            .orElse(true);
    return number
        .apply("RANK")
        .filter(any -> areNodesAlike)
        .map(
            rank ->
                number.apply("GROUP_RANK").map(group -> rank - group * ranks).orElse(rank % ranks))
        .filter(rank -> rank >= 0 && rank < ranks);
  }

  /** Each task of a step may start a torchrun of its own, and they all share the node. */
  private LocalRank withinSlurmsStep(Variables variables) {
    if (launcher != Launcher.TORCHRUN
        || variables.text("ZESD_LOCAL_SIZE").isPresent()
        || Stream.of("SLURM_STEP_ID", Launcher.SLURM.rank, Launcher.SLURM.size)
            .anyMatch(name -> variables.text(name).isEmpty())) {
      return this;
    }
    LocalRank task = of(Launcher.SLURM, variables);
    return task.ranks == 1 || task.ranks * ranks > Planner.MAX_RANKS
        ? this
        : new LocalRank(Launcher.SLURM, task.rank * ranks + rank, task.ranks * ranks, task.launch);
  }

  private static LocalRank of(Launcher launcher, Variables variables) {
    int ranks =
        variables
            .number("ZESD_LOCAL_SIZE", 1, Planner.MAX_RANKS)
            .or(() -> size(launcher, variables))
            .filter(count -> count >= 1 && count <= Planner.MAX_RANKS)
            .orElseThrow(
                () ->
                    Rejection.badValue(
                        "the launcher does not say how many ranks this node has; set ZESD_LOCAL_SIZE"));
    int rank = variables.number(launcher.rank, 0, Planner.MAX_RANKS).orElseThrow();
    if (launcher == Launcher.TORCHRUN && rank == 0) {
      rank = behindAVirtualRank(variables, ranks).orElse(0);
    } else if (rank >= ranks) {
      throw Rejection.badValue(
          launcher.rank
              + " is "
              + rank
              + ", but this node seems to have "
              + ranks
              + " ranks; set ZESD_LOCAL_SIZE");
    }
    String launch =
        launcher.launch.stream()
            .flatMap(name -> variables.text(name).stream())
            .collect(joining("."));
    return new LocalRank(launcher, rank, ranks, launch);
  }

  private static Optional<Integer> size(Launcher launcher, Variables variables) {
    return switch (launcher) {
      case SLURM -> slurmsSize(variables);
      // Flux has no variable for it. Only an even share is the same on every node.
      case FLUX ->
          variables
              .number(launcher.size, 1, Integer.MAX_VALUE)
              .flatMap(
                  all ->
                      variables
                          .number("FLUX_JOB_NNODES", 1, Integer.MAX_VALUE)
                          .filter(nodes -> all % nodes == 0)
                          .map(nodes -> all / nodes));
      default -> variables.number(launcher.size, 1, Planner.MAX_RANKS);
    };
  }

  /** Slurm lists the task counts of all nodes, as in {@code 12(x3),8}. */
  private static Optional<Integer> slurmsSize(Variables variables) {
    int node = variables.number("SLURM_NODEID", 0, Integer.MAX_VALUE).orElse(0);
    Matcher tasks =
        TASKS.matcher(
            variables
                .text(Launcher.SLURM.size)
                .or(() -> variables.text("SLURM_TASKS_PER_NODE"))
                .orElse(""));
    while (tasks.find()) {
      node -= tasks.group(2) == null ? 1 : Integer.parseInt(tasks.group(2));
      if (node < 0) {
        return Optional.of(Integer.parseInt(tasks.group(1)));
      }
    }
    return Optional.empty();
  }
}
