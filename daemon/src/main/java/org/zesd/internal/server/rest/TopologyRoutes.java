package org.zesd.internal.server.rest;

import org.zesd.internal.model.NodeTopology;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Refusal;
import org.zesd.topology.Topology;

/** The routes that need the host topology. */
final class TopologyRoutes {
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

  static NodeTopology export(Snapshot snapshot) {
    if (snapshot.export() == null) {
      throw new Refusal(
          503, snapshot.problem(ProblemCode.NO_HOST_TOPOLOGY).map(Problem::detail).orElse(""));
    }
    return snapshot.export();
  }
}
