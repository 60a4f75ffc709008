package org.zesd.topology;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Spreads ranks over devices or tiles, and shares out the NICs and cores that are near each. */
final class Placer {
  /** Ranks whose devices are near the same CPUs, and the cores that they have been dealt. */
  private static final class Neighbours {
    final List<Integer> ranks = new ArrayList<>();
    final BitSet near = new BitSet();
    final BitSet dealt = new BitSet();
    boolean takesAny;
  }

  /** Whole cores, or single hardware threads if there are more ranks than cores. */
  private final List<CpuSet> cores;

  private final BitSet free = new BitSet();

  private Placer(List<CpuSet> cores) {
    this.cores = cores;
    free.set(0, cores.size());
  }

  static List<Placement> place(
      Host host, List<Map.Entry<String, Locality>> targets, int ranks, CpuSet owned) {
    // Neighbouring ranks get neighbouring targets; fewer ranks than targets are spaced out.
    List<Map.Entry<String, Locality>> chosen =
        IntStream.range(0, ranks)
            .mapToObj(rank -> targets.get((int) ((long) rank * targets.size() / ranks)))
            .toList();
    CpuSet[] cpus =
        new Placer(coresFor(host, ranks, owned))
            .share(chosen.stream().map(target -> target.getValue().cpus()).toList());
    Map<String, Integer> users = new HashMap<>();
    List<Placement> placements = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      Optional<String> nic =
          chosen.get(rank).getValue().nics().stream()
              .min(Comparator.comparingInt(name -> users.getOrDefault(name, 0)));
      nic.ifPresent(name -> users.merge(name, 1, Integer::sum));
      placements.add(new Placement(chosen.get(rank).getKey(), cpus[rank], nic.orElse(null)));
    }
    return List.copyOf(placements);
  }

  private static List<CpuSet> coresFor(Host host, int ranks, CpuSet owned) {
    int available = 0;
    for (String type : List.of("Core", "PU")) {
      List<CpuSet> units =
          host.cpuSets(type).stream()
              .map(owned::intersection)
              .filter(cpus -> !cpus.isEmpty())
              .toList();
      if (units.size() >= ranks) {
        return units;
      }
      available = units.size();
    }
    throw new IllegalArgumentException(
        ranks + " ranks cannot each have a CPU: the job has " + available + " of this node's");
  }

  private CpuSet[] share(List<CpuSet> nearEachRank) {
    Map<CpuSet, Neighbours> byCpus = new LinkedHashMap<>();
    for (int rank = 0; rank < nearEachRank.size(); rank++) {
      byCpus.computeIfAbsent(nearEachRank.get(rank), this::neighbours).ranks.add(rank);
    }
    List<Neighbours> groups = new ArrayList<>(byCpus.values());
    groups.sort(Comparator.comparingInt(group -> group.near.cardinality()));
    dealAll(groups);
    regroup(groups);
    CpuSet[] cpus = new CpuSet[nearEachRank.size()];
    Arrays.fill(cpus, CpuSet.EMPTY);
    for (Neighbours group : groups) {
      int[] dealt = group.dealt.stream().toArray();
      for (int i = 0; i < dealt.length; i++) {
        int rank = group.ranks.get(i / (dealt.length / group.ranks.size()));
        cpus[rank] = cpus[rank].union(cores.get(dealt[i]));
      }
    }
    return cpus;
  }

  private Neighbours neighbours(CpuSet near) {
    Neighbours group = new Neighbours();
    for (int core = 0; core < cores.size(); core++) {
      group.near.set(core, !cores.get(core).intersection(near).isEmpty());
    }
    return group;
  }

  /** Deals in rounds of one core for each rank, so that the ranks of a group get equal shares. */
  private void dealAll(List<Neighbours> groups) {
    groups.forEach(group -> deal(group, group.ranks.size()));
    for (Neighbours group : groups) {
      int missing = group.ranks.size() - group.dealt.cardinality();
      if (missing > 0) {
        // The job owns too little near these ranks, so any core will have to do.
        group.takesAny = true;
        deal(group, missing);
      }
    }
    boolean dealtAny = true;
    while (dealtAny) {
      dealtAny = false;
      for (Neighbours group : groups) {
        if (usable(group).count() >= group.ranks.size()) {
          deal(group, group.ranks.size());
          dealtAny = true;
        }
      }
    }
  }

  /**
   * Keeps each group's share, but as an unbroken run of near cores where the rounds interleaved.
   */
  private void regroup(List<Neighbours> groups) {
    int[] shares = groups.stream().mapToInt(group -> group.dealt.cardinality()).toArray();
    free.set(0, cores.size());
    groups.forEach(group -> group.dealt.clear());
    for (boolean anyCore : List.of(false, true)) {
      for (int i = 0; i < shares.length; i++) {
        groups.get(i).takesAny = anyCore;
        deal(groups.get(i), shares[i] - groups.get(i).dealt.cardinality());
      }
    }
  }

  private IntStream usable(Neighbours group) {
    return free.stream().filter(core -> group.takesAny || group.near.get(core));
  }

  private void deal(Neighbours group, int count) {
    for (int core : usable(group).limit(count).toArray()) {
      free.clear(core);
      group.dealt.set(core);
    }
  }
}
