package org.zesd.internal.server.launch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.NodeTopology;
import org.zesd.topology.CpuSet;
import org.zesd.topology.Placement;
import org.zesd.topology.Rank;

/**
 * The ranks of one launch that differ in their CPUs or GPUs. They are placed together once all have
 * asked. If some stay away, those that come are placed one by one, in what is left.
 */
final class Launch {
  private final NodeTopology node;
  private final int ranks;
  private final Map<Integer, RankResources> byRank = new TreeMap<>();
  private final Map<Integer, Placement> placed = new TreeMap<>();
  private final CompletableFuture<Boolean> gathered = new CompletableFuture<>();
  private final RecentPlans recent = new RecentPlans();
  private boolean areAlike = true;
  private @Nullable IllegalArgumentException fault;

  Launch(NodeTopology node, int ranks, Duration limit) {
    this.node = node;
    this.ranks = ranks;
    var unused = gathered.completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** How many ranks have come. */
  synchronized int size() {
    return byRank.size();
  }

  /** A rank that comes again with something else belongs to a new launch. */
  synchronized boolean fits(int rank, RankResources own) {
    return byRank.getOrDefault(rank, own).equals(own);
  }

  /** The result has the placements by rank, this one's among them. */
  CompletableFuture<Map<Integer, Placement>> join(int rank, RankResources own, boolean differs) {
    boolean all;
    synchronized (this) {
      areAlike &= !differs && byRank.values().stream().limit(1).allMatch(own::equals);
      byRank.put(rank, own);
      all = byRank.size() == ranks;
    }
    if (all) {
      gathered.complete(true);
    }
    return gathered.thenApply(whole -> plan());
  }

  private synchronized Map<Integer, Placement> plan() {
    if (fault != null) {
      throw fault;
    }
    try {
      if (placed.isEmpty() && byRank.size() == ranks) {
        placeTogether();
      }
      byRank.forEach(
          (rank, own) -> {
            if (!placed.containsKey(rank)) {
              placed.put(
                  rank, areAlike ? recent.alike(node, own, ranks).get(rank) : placeLate(own));
            }
          });
    } catch (IllegalArgumentException e) {
      fault = e;
      throw e;
    }
    return new TreeMap<>(placed);
  }

  /** Ranks that a launcher has bound to the same CPUs, such as a socket's, share those out. */
  private void placeTogether() {
    Map<CpuSet, Long> sharers =
        byRank.values().stream()
            .collect(Collectors.groupingBy(RankResources::cpus, Collectors.counting()));
    List<Rank> all = new ArrayList<>();
    for (RankResources own : byRank.values()) {
      long count = sharers.getOrDefault(own.cpus(), 1L);
      all.add(own.toRank(node, own.bound() && (count == 1 || count > own.cpus().stream().count())));
    }
    node.host().place(all).forEach(placement -> placed.put(placed.size(), placement));
  }

  private Placement placeLate(RankResources own) {
    Map<String, Long> loads =
        placed.values().stream()
            .collect(Collectors.groupingBy(Placement::id, Collectors.counting()));
    long least =
        own.targets().stream()
            .mapToLong(target -> loads.getOrDefault(target.getKey(), 0L))
            .min()
            .orElse(0);
    // Each target ends up with this many ranks, so a near one may fill up before a far one.
    long fair = Math.max(least + 1, own.bound() ? ranks / own.targets().size() : 0);
    List<Map.Entry<String, String>> open =
        own.targets().stream()
            .filter(target -> loads.getOrDefault(target.getKey(), 0L) < fair)
            .toList();
    if (own.bound()) {
      return own.only(open, own.cpus()).placeAlike(node, 1).get(0);
    }
    CpuSet free = placed.values().stream().map(Placement::cpus).reduce(own.cpus(), CpuSet::without);
    return own.only(open.subList(0, 1), free).placeAlike(node, ranks - placed.size()).get(0);
  }
}
