package org.zesd.internal.server.rest;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.NodeTopology;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Refusal;
import org.zesd.topology.CpuSet;
import org.zesd.topology.Topology;

/** The routes that need the host topology. */
final class TopologyRoutes {
  private static final int MAX_RANKS = 8192;

  private enum Per {
    TILE,
    DEVICE
  }

  private enum Format {
    JSON,
    SHELL
  }

  private TopologyRoutes() {}

  static Body xml(Query query) {
    NodeTopology export = export(query.snapshot());
    byte[] xml = query.visible().map(ids -> export.topology(ids).toXml()).orElse(export.xml());
    return new Body("application/xml", xml).withEtag();
  }

  static Body json(Query query) {
    NodeTopology export = export(query.snapshot());
    Topology topology = query.visible().map(export::topology).orElseGet(export::topology);
    return Body.json(TopologyJson.of(topology, export.inputs().simulated())).withEtag();
  }

  static Body placement(Query query) {
    int ranks =
        query
            .number("ranks", 1, MAX_RANKS)
            .orElseThrow(
                () -> new Refusal(400, "ranks is missing: give the number of ranks on this node"));
    Optional<Integer> rank = query.number("rank", 0, ranks - 1);
    RankPlan plan = plan(query, ranks);
    if (query.choice("format", Format.JSON) == Format.SHELL) {
      return Body.text(
          plan.toShell(rank.orElseThrow(() -> new Refusal(400, "format=shell needs a rank"))));
    }
    return Body.json(
        plan.toJson(
            rank.map(List::of).orElseGet(() -> IntStream.range(0, ranks).boxed().toList())));
  }

  private static RankPlan plan(Query query, int ranks) {
    JobView job = query.job();
    NodeTopology export = export(job.snapshot());
    List<Target> usable = job.usable(query.choice("per", Per.TILE) == Per.TILE);
    if (usable.isEmpty()) {
      throw new Refusal(409, "this job can use no GPU; check visible, mask and /v1/status");
    }
    try {
      return new RankPlan(
          job.snapshot(),
          export,
          usable,
          job.hierarchy(),
          ranks,
          query.text("cpus").map(CpuSet::parse).orElse(export.host().cpus()));
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, "cpus: " + e.getMessage());
    }
  }

  private static NodeTopology export(Snapshot snapshot) {
    if (snapshot.export() == null) {
      throw new Refusal(
          503, snapshot.problem(ProblemCode.NO_HOST_TOPOLOGY).map(Problem::detail).orElse(""));
    }
    return snapshot.export();
  }
}
