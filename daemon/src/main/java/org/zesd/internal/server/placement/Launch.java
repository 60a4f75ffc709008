package org.zesd.internal.server.placement;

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
  private final Map<Integer, Wish> wishes = new TreeMap<>();
  private final Map<Integer, Placement> placed = new TreeMap<>();
  private final CompletableFuture<Boolean> gathered = new CompletableFuture<>();
  private boolean areAlike = true;
  private @Nullable IllegalArgumentException fault;

  Launch(NodeTopology node, int ranks, Duration patience) {
    this.node = node;
    this.ranks = ranks;
    var unused = gathered.completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS);
  }

  int size() {
    return ranks;
  }

  /** A rank that comes again with something else belongs to a new launch. */
  synchronized boolean fits(int rank, Wish wish) {
    return wishes.getOrDefault(rank, wish).equals(wish);
  }

  /** The result has the placements by rank, this one's among them. */
  CompletableFuture<Map<Integer, Placement>> join(int rank, Wish wish, boolean differs) {
    boolean all;
    synchronized (this) {
      areAlike &= !differs && wishes.values().stream().limit(1).allMatch(wish::equals);
      wishes.put(rank, wish);
      all = wishes.size() == ranks;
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
      if (placed.isEmpty() && wishes.size() == ranks) {
        placeTogether();
      }
      wishes.forEach(
          (rank, wish) -> {
            if (!placed.containsKey(rank)) {
              placed.put(rank, areAlike ? wish.placeAlike(node, ranks).get(rank) : placeLate(wish));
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
        wishes.values().stream().collect(Collectors.groupingBy(Wish::cpus, Collectors.counting()));
    List<Rank> all = new ArrayList<>();
    for (Wish wish : wishes.values()) {
      long count = sharers.getOrDefault(wish.cpus(), 1L);
      all.add(
          wish.toRank(node, wish.bound() && (count == 1 || count > wish.cpus().stream().count())));
    }
    node.host().place(all).forEach(placement -> placed.put(placed.size(), placement));
  }

  private Placement placeLate(Wish wish) {
    Map<String, Long> loads =
        placed.values().stream()
            .collect(Collectors.groupingBy(Placement::id, Collectors.counting()));
    long least =
        wish.targets().stream()
            .mapToLong(target -> loads.getOrDefault(target.getKey(), 0L))
            .min()
            .orElse(0);
    // Every target will come to have this many, so until then a near one need not wait for a far
    // one.
    long fair = Math.max(least + 1, wish.bound() ? ranks / wish.targets().size() : 0);
    List<Map.Entry<String, String>> open =
        wish.targets().stream()
            .filter(target -> loads.getOrDefault(target.getKey(), 0L) < fair)
            .toList();
    if (wish.bound()) {
      return wish.only(open, wish.cpus()).placeAlike(node, 1).get(0);
    }
    CpuSet free =
        placed.values().stream().map(Placement::cpus).reduce(wish.cpus(), CpuSet::without);
    return wish.only(open.subList(0, 1), free).placeAlike(node, ranks - placed.size()).get(0);
  }
}
