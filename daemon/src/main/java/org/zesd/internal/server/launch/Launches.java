package org.zesd.internal.server.launch;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.zesd.internal.model.NodeTopology;
import org.zesd.topology.Placement;

/** The recent launches whose ranks have to be placed together. The oldest are forgotten. */
public final class Launches {
  /** Ranks start within moments of each other, but some of them may not use zesd-place at all. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  private static final int MOST_LAUNCHES = 64;

  private final Map<String, Launch> recent = new LinkedHashMap<>(16, 0.75f, true);

  /**
   * The placements by rank, this one's among them. It fails with an {@link
   * IllegalArgumentException} if there are fewer CPUs than ranks.
   *
   * @param key the same for all ranks of one launch, and for no other
   * @param differs whether the rank knows that it is not like all the others
   */
  CompletableFuture<Map<Integer, Placement>> join(
      String key, NodeTopology node, int rank, int ranks, RankResources own, boolean differs) {
    return find(key + " " + ranks, node, rank, ranks, own).join(rank, own, differs);
  }

  private synchronized Launch find(
      String key, NodeTopology node, int rank, int ranks, RankResources own) {
    Launch launch = recent.get(key);
    if (launch == null || !launch.fits(rank, own)) {
      launch = new Launch(node, ranks, LONGEST_WAIT);
      recent.put(key, launch);
    }
    while (recent.size() > MOST_LAUNCHES
        || recent.values().stream().mapToInt(Launch::size).sum() > Planner.MAX_RANKS) {
      recent.remove(recent.keySet().iterator().next());
    }
    return launch;
  }
}
