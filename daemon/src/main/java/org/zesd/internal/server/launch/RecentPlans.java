package org.zesd.internal.server.launch;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.zesd.internal.model.NodeTopology;
import org.zesd.topology.Placement;

/** The last few plans for ranks that are all alike, since each rank asks for the same. */
public final class RecentPlans {
  private static final int KEPT = 4;

  private record Plan(NodeTopology node, RankResources each, List<Placement> placements) {}

  private final Deque<Plan> newestFirst = new ArrayDeque<>();

  @SuppressWarnings("ReferenceEquality") // A topology is replaced only when it changes.
  synchronized List<Placement> alike(NodeTopology node, RankResources each, int ranks) {
    for (Plan plan : newestFirst) {
      if (plan.node == node && plan.placements.size() == ranks && plan.each.equals(each)) {
        return plan.placements;
      }
    }
    Plan plan = new Plan(node, each, each.placeAlike(node, ranks));
    newestFirst.addFirst(plan);
    if (newestFirst.size() > KEPT) {
      newestFirst.removeLast();
    }
    return plan.placements;
  }
}
