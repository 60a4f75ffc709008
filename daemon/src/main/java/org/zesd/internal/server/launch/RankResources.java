package org.zesd.internal.server.launch;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.zesd.internal.model.NodeTopology;
import org.zesd.internal.model.Target;
import org.zesd.topology.CpuSet;
import org.zesd.topology.Placement;
import org.zesd.topology.Rank;

/**
 * What one rank says that it has.
 *
 * @param targets the ids of its cards or tiles, with the id of each one's card
 * @param bound whether its CPUs are fewer than its launcher's
 */
record RankResources(List<Map.Entry<String, String>> targets, CpuSet cpus, boolean bound) {
  static RankResources of(List<Target> usable, CpuSet cpus, boolean bound) {
    return new RankResources(
        usable.stream().map(target -> Map.entry(target.id(), target.device().id())).toList(),
        cpus,
        bound);
  }

  RankResources only(List<Map.Entry<String, String>> fewerTargets, CpuSet fewerCpus) {
    return new RankResources(fewerTargets, fewerCpus, bound);
  }

  Rank toRank(NodeTopology node, boolean keepsCpus) {
    Rank rank =
        Rank.of(
            targets.stream()
                .map(target -> Map.entry(target.getKey(), node.locality(target.getValue())))
                .toList(),
            cpus);
    return keepsCpus ? rank.keepingItsCpus() : rank;
  }

  /**
   * The plan for ranks that all have this.
   *
   * @throws IllegalArgumentException if there are fewer CPUs than ranks
   */
  List<Placement> placeAlike(NodeTopology node, int ranks) {
    return node.host().place(Collections.nCopies(ranks, toRank(node, bound && ranks == 1)));
  }
}
