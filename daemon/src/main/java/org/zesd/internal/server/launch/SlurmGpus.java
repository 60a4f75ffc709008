package org.zesd.internal.server.launch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.zesd.internal.model.Ids;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;

/**
 * The GPUs that Slurm gave a process. The numbers that it tells a task may count the node's GPUs or
 * only the task's or the step's, so what the process may open decides wherever it can. Slurm also
 * writes numbers into {@code ZE_AFFINITY_MASK}, where they mean whole cards.
 */
final class SlurmGpus {
  /** The name of a GPU that is not Intel's. */
  private static final String FOREIGN = "-";

  private final Variables variables;
  private final Snapshot node;
  private final Set<String> numbers;

  /** The names of the job's GPUs on this node by their numbers, as the prolog found them. */
  private final Map<String, String> grant = new LinkedHashMap<>();

  /** Why the prolog could not tell, after which Slurm's files are not believed either. */
  private final Optional<String> refusal;

  SlurmGpus(Variables variables, Snapshot node) {
    this.node = node;
    this.variables = variables;
    this.numbers = variables.items("slurm_numbers");
    List<String> lines = variables.text("slurm_grant").orElse("").lines().toList();
    refusal = lines.stream().dropWhile(line -> !line.equals("refused")).skip(1).findFirst();
    for (int line = 0; refusal.isEmpty() && line + 1 < lines.size(); line += 2) {
      Iterator<String> names = List.of(lines.get(line + 1).split(",", -1)).iterator();
      expanded(lines.get(line))
          .takeWhile(any -> names.hasNext())
          .forEach(number -> grant.put(number, names.next()));
    }
  }

  private static Stream<String> expanded(String list) {
    return Pattern.compile("([0-9]{1,4})(?:-([0-9]{1,4}))?")
        .matcher(list)
        .results()
        .flatMap(
            range ->
                IntStream.rangeClosed(
                        Integer.parseInt(range.group(1)),
                        Integer.parseInt(
                            Objects.requireNonNullElse(range.group(2), range.group(1))))
                    .mapToObj(Integer::toString));
  }

  boolean exists() {
    return !grant.isEmpty()
        || refusal.isPresent()
        || !numbers.isEmpty()
        || variables.text("slurm_gpus").isPresent()
        || variables.text("slurm_fault").isPresent();
  }

  private int ofTheStep() {
    return variables.number("SLURM_GPUS_ON_NODE", 0, 1 << 20).orElse(0);
  }

  /** Whether Slurm has given this task fewer GPUs than its step has on the node. */
  boolean isPerTask() {
    return exists() && numbers.size() < ofTheStep();
  }

  /** False outside Slurm, where it has no GPUs, and where somebody has set a mask of their own. */
  boolean decides(Set<String> mask) {
    if (!exists()) {
      return false;
    } else if (mask.isEmpty()) {
      return true;
    }
    // Within a cgroup Slurm counts from 0. It writes the same list for OpenCL, unless told not to.
    Set<String> own = numbers.isEmpty() ? grant.keySet() : numbers;
    Set<String> fromZero =
        IntStream.range(0, own.size()).mapToObj(Integer::toString).collect(Collectors.toSet());
    return variables.text("ZESD_RANK_DEVICE").isEmpty()
        && (mask.equals(own)
            || mask.equals(
                variables.text("GPU_DEVICE_ORDINAL").isPresent()
                    ? variables.items("GPU_DEVICE_ORDINAL")
                    : fromZero));
  }

  /** {@code seen} has the devices that the process may open. */
  List<Target> targets(Snapshot seen) {
    List<Target> targets = grant.isEmpty() ? withoutAProlog(seen) : withinTheGrant(seen);
    if (targets.isEmpty()) {
      throw Rejection.conflict(
          "Slurm gave this job no " + (numbers.isEmpty() ? "GPU" : "Intel GPU"));
    }
    return targets;
  }

  private List<Target> withinTheGrant(Snapshot seen) {
    Map<String, String> open = new LinkedHashMap<>(grant);
    open.values().removeIf(name -> !mayOpen(name, seen));
    if (open.isEmpty()) {
      throw Rejection.conflict(
          "Slurm gave this job "
              + ids(named(grant.values()))
              + ", and this process may open none of that");
    } else if (numbers.isEmpty() || numbers.size() >= open.size()) {
      return named(open.values());
    }
    boolean arePositions =
        !open.keySet().containsAll(numbers)
            || variables.text("SLURM_GRES_FLAGS").orElse("").contains("allow-task-sharing")
            || isInItsStepsCgroup(open.size(), seen);
    return named(
        arePositions
            ? atPositions(List.copyOf(open.values()))
            : numbers.stream().map(number -> requireNonNull(open.get(number))).toList());
  }

  /** With allow-task-sharing, a task may open its step's GPUs, and its numbers count those. */
  private boolean isInItsStepsCgroup(int openGpus, Snapshot seen) {
    return ofTheStep() == openGpus && discrete(seen).size() < discrete(node).size();
  }

  private List<Target> withoutAProlog(Snapshot seen) {
    Optional<Set<String>> names = refusal.isPresent() ? Optional.empty() : lookedUp();
    if (names.isPresent() && names.get().stream().allMatch(name -> mayOpen(name, seen))) {
      return named(names.get());
    }
    // Slurm's cgroup leaves open what its files do not name, which is often an integrated GPU.
    List<Target> open = discrete(seen).isEmpty() ? gpus(seen) : discrete(seen);
    if (!open.isEmpty() && open.size() <= numbers.size()) {
      return open;
    } else if (!numbers.isEmpty() && isInItsStepsCgroup(open.size(), seen)) {
      return atPositions(open);
    }
    throw Rejection.conflict(
        "cannot tell which GPUs Slurm gave this job: "
            + refusal
                .or(() -> variables.text("slurm_fault"))
                .or(
                    () ->
                        names.map(
                            own ->
                                "its files say "
                                    + ids(named(own))
                                    + ", which this process may not open"))
                .orElse(
                    "zesd's prolog has not run; start the program with zesd run, or name a device"));
  }

  /**
   * What Slurm's files say of the numbers, as this process or a {@code zesd run} above it read
   * them.
   */
  private Optional<Set<String>> lookedUp() {
    if (variables.text("slurm_gpus").isPresent()) {
      return Optional.of(variables.items("slurm_gpus"));
    }
    String ofThese =
        variables.text("SLURMD_NODENAME").orElse("")
            + " "
            + variables.text("slurm_numbers").orElse("")
            + " ";
    return variables
        .text("ZESD_SLURM_GPUS")
        .filter(told -> told.startsWith(ofThese))
        .map(told -> new LinkedHashSet<>(List.of(told.substring(ofThese.length()).split(",", -1))));
  }

  private <T> List<T> atPositions(List<T> all) {
    if (!numbers.stream()
        .allMatch(
            number -> number.matches("[0-9]{1,4}") && Integer.parseInt(number) < all.size())) {
      throw Rejection.conflict(
          "Slurm tells this task of the GPUs "
              + String.join(",", numbers)
              + ", which are not its job's");
    }
    return numbers.stream().map(number -> all.get(Integer.parseInt(number))).toList();
  }

  private boolean mayOpen(String name, Snapshot seen) {
    List<Target> found = Ids.findGiven(name, node.devices());
    // One that is unknown is refused by name, if it turns out to be this task's.
    return found.size() != 1
        || seen.devices().stream()
            .anyMatch(device -> device.id().equals(found.get(0).device().id()));
  }

  private List<Target> named(Collection<String> names) {
    List<Target> targets = new ArrayList<>();
    for (String name : names) {
      List<Target> found = Ids.findGiven(name, node.devices());
      if (found.size() != 1 && !name.equals(FOREIGN)) {
        throw Rejection.conflict("Slurm gave this job " + name + ", which zesd does not know");
      }
      targets.addAll(found);
    }
    return targets;
  }

  private static String ids(List<Target> targets) {
    return targets.stream().map(Target::id).collect(joining(","));
  }

  private static List<Target> gpus(Snapshot snapshot) {
    return snapshot.devices().stream()
        .filter(device -> device.identity().isGpu() && device.facts().up())
        .map(Target::of)
        .toList();
  }

  private static List<Target> discrete(Snapshot snapshot) {
    return gpus(snapshot).stream().filter(card -> !card.device().identity().integrated()).toList();
  }
}
