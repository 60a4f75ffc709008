package org.zesd.internal.server.launch;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.zesd.internal.model.NodeTopology;
import org.zesd.topology.Placement;

/**
 * The recent launches whose ranks have to be placed together. The oldest of the user who has most
 * are forgotten.
 */
public final class Launches {
  /** Ranks start within moments of each other, but some of them may not use zesd-place at all. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  /** In ranks, as is the room for all. */
  private static final int COST_OF_A_LAUNCH = 128;

  private static final int ROOM = 2 * Planner.MAX_RANKS;

  private final Map<OptionalLong, Map<String, Launch>> byUser = new HashMap<>();

  /**
   * The placements by rank, this one's among them. It fails with an {@link
   * IllegalArgumentException} if there are fewer CPUs than ranks.
   *
   * @param key the same for all ranks of one launch, and for no other
   * @param differs whether the rank knows that it is not like all the others
   */
  CompletableFuture<Map<Integer, Placement>> join(
      OptionalLong user,
      String key,
      NodeTopology node,
      int rank,
      int ranks,
      RankResources own,
      boolean differs) {
    return find(user, key + " " + ranks, node, rank, ranks, own).join(rank, own, differs);
  }

  private synchronized Launch find(
      OptionalLong user, String key, NodeTopology node, int rank, int ranks, RankResources own) {
    while (byUser.values().stream().mapToInt(Launches::cost).sum() > ROOM) {
      Map<String, Launch> most =
          Collections.max(byUser.values(), Comparator.comparingInt(Launches::cost));
      most.remove(most.keySet().iterator().next());
      byUser.values().removeIf(Map::isEmpty);
    }
    return byUser
        .computeIfAbsent(user, same -> new LinkedHashMap<>(16, 0.75f, true))
        .compute(
            key,
            (same, known) ->
                known != null && known.fits(rank, own)
                    ? known
                    : new Launch(node, ranks, LONGEST_WAIT));
  }

  private static int cost(Map<String, Launch> launches) {
    return launches.values().stream().mapToInt(launch -> COST_OF_A_LAUNCH + launch.size()).sum();
  }
}
