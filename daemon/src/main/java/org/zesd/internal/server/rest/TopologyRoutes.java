package org.zesd.internal.server.rest;

import org.zesd.internal.model.NodeTopology;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.launch.HostTopology;
import org.zesd.topology.Topology;

/** The routes that need the host topology. */
final class TopologyRoutes {
  private TopologyRoutes() {}

  static Body xml(Query query) {
    NodeTopology export = HostTopology.of(query.snapshot());
    byte[] xml = query.visible().map(ids -> export.topology(ids).toXml()).orElse(export.xml());
    return new Body("application/xml", xml).withEtag();
  }

  static Body json(Query query) {
    NodeTopology export = HostTopology.of(query.snapshot());
    Topology topology = query.visible().map(export::topology).orElseGet(export::topology);
    return Body.json(TopologyJson.of(topology, export.inputs().simulated())).withEtag();
  }
}
