package org.zesd.internal.server.rest;

import java.util.Optional;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Fabric;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.readings.Group;

/** Ports, and the links between tiles. */
public final class FabricJson {
  private FabricJson() {}

  public static byte[] of(Snapshot snapshot) {
    Fabric fabric = Fabric.of(snapshot.devices());
    return JsonWriter.document(
        json -> {
          json.field("sampled_at", snapshot.sampledAt())
              .field("simulated", snapshot.probe().simulated());
          json.objects("links", fabric.links(), link -> link(json, link));
          json.objects("ports", fabric.ports(), port -> port(json, port));
        });
  }

  private static void link(JsonWriter json, Fabric.Connection link) {
    json.field("a", link.a()).field("b", link.b()).field("status", link.status());
    json.field("in_doubt", link.isInDoubt());
    json.field("ports", link.ports()).field("bandwidth_bytes_per_second", link.bandwidth());
  }

  private static void port(JsonWriter json, Fabric.Port port) {
    Fabric.End end = port.end();
    Optional<Fabric.End> peer = Optional.ofNullable(port.peer());
    json.field("id", end.ownerId())
        .field("device_id", end.device().id())
        .field("port", end.number());
    json.field("peer", peer.map(Fabric.End::ownerId))
        .field("peer_port", peer.map(Fabric.End::number));
    new ReadingsJson(json, end.device().readings()).values(Group.FABRIC_PORTS, end.part()).end();
  }
}
