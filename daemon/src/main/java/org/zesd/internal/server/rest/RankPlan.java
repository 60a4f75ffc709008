package org.zesd.internal.server.rest;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Hierarchy;
import org.zesd.internal.model.NodeTopology;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.os.Text;
import org.zesd.topology.CpuSet;
import org.zesd.topology.Placement;

/** The placement of a node's ranks, as JSON or as shell. */
public final class RankPlan {
  private final Snapshot snapshot;
  private final Hierarchy hierarchy;
  private final Map<String, Target> targets = new LinkedHashMap<>();
  private final List<Placement> placements;

  /**
   * Places the ranks.
   *
   * @throws IllegalArgumentException if there are fewer CPUs than ranks
   */
  public RankPlan(
      Snapshot snapshot,
      NodeTopology export,
      List<Target> usable,
      Hierarchy hierarchy,
      int ranks,
      CpuSet cpus) {
    this.snapshot = snapshot;
    this.hierarchy = hierarchy;
    usable.forEach(target -> targets.put(target.id(), target));
    placements =
        export
            .host()
            .place(
                usable.stream()
                    .map(target -> Map.entry(target.id(), export.locality(target.device().id())))
                    .toList(),
                ranks,
                cpus);
  }

  public byte[] toJson(List<Integer> ranks) {
    return JsonWriter.document(
        json -> {
          json.field("simulated", snapshot.probe().simulated())
              .field("ordinals", snapshot.numbering().source());
          json.objects(
              "ranks",
              ranks,
              rank -> {
                Placement placement = placements.get(rank);
                json.field("rank", rank)
                    .field("device", placement.id())
                    .field("affinity_mask", mask(placement));
                json.field("hierarchy", hierarchy)
                    .field("cpus", placement.cpus())
                    .field("nic", placement.nic());
              });
        });
  }

  /** Lines for {@code eval}. */
  public String toShell(int rank) {
    Placement placement = placements.get(rank);
    return export("ZE_FLAT_DEVICE_HIERARCHY", hierarchy.name())
        + export("ZE_AFFINITY_MASK", mask(placement))
        + export("ZESD_RANK_DEVICE", placement.id())
        + export("ZESD_RANK_CPUS", placement.cpus().toString())
        + export("ZESD_RANK_NIC", placement.nic().orElse(""))
        + export("ZESD_RANK_SIMULATED", Boolean.toString(snapshot.probe().simulated()));
  }

  private String mask(Placement placement) {
    return snapshot
        .numbering()
        .mask(requireNonNull(targets.get(placement.id())), hierarchy)
        .orElseThrow();
  }

  private static String export(String name, String value) {
    return "export " + name + "='" + Text.printable(value).replace("'", "'\\''") + "'\n";
  }
}
