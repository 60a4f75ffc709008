package org.zesd.internal.probe;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.zesd.internal.readings.Domain;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Request;

/** Hands each request to the threads that read it. */
final class Lanes {
  private record Route(DeviceReaders device, List<LaneWorker> lanes) {}

  private final PrivateStream stream;
  private final Turns turns;
  private final LaneWorker fabric;
  private final Map<Integer, Route> routes = new ConcurrentHashMap<>();

  Lanes(PrivateStream stream) {
    this.stream = stream;
    this.turns = new Turns(stream);
    this.fabric = new LaneWorker(Domain.Lane.FABRIC, stream, turns);
  }

  void add(Card card) {
    routes.put(
        card.identity().position(),
        new Route(
            new DeviceReaders(card),
            List.of(
                new LaneWorker(Domain.Lane.DEVICE, stream, turns),
                new LaneWorker(Domain.Lane.FIRMWARE, stream, turns),
                fabric)));
  }

  void request(Request.Read request) {
    turns.setSerial(request.serial());
    routes.forEach(
        (position, route) -> {
          if (position < request.domains().size()) {
            route.device().setResting(request.resting().contains(position));
            route
                .lanes()
                .forEach(lane -> lane.request(route.device(), request.domains().get(position)));
          }
        });
  }

  List<Call> stuckCalls() {
    return routes.values().stream()
        .flatMap(route -> route.lanes().stream())
        .distinct()
        .flatMap(lane -> lane.stuckCalls().stream())
        .toList();
  }
}
