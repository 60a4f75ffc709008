package org.zesd.internal.probe;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.probe.readers.Card;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Request;

/** Hands each request to the threads that read it. */
final class Lanes {
  /** One thread is cheaper than one for each card. This is under half of the shortest period. */
  private static final long MILLIS_IN_TURN = 40;

  private record Route(DeviceReaders device, List<LaneWorker> lanes) {}

  private final PrivateStream stream;
  private final SerialMode serialMode;
  private final LaneWorker devices;
  private final LaneWorker processes;
  private final LaneWorker fabric;
  private final Map<Integer, Route> routes = new ConcurrentHashMap<>();

  Lanes(PrivateStream stream) {
    this.stream = stream;
    this.serialMode = new SerialMode(stream);
    this.devices = new LaneWorker(Domain.Lane.DEVICE, stream, serialMode);
    this.processes = new LaneWorker(Domain.Lane.PROCESSES, stream, serialMode);
    this.fabric = new LaneWorker(Domain.Lane.FABRIC, stream, serialMode);
  }

  void add(Card card) {
    routes.put(
        card.identity().position(),
        new Route(
            new DeviceReaders(card),
            List.of(
                devices,
                new LaneWorker(Domain.Lane.FIRMWARE, stream, serialMode),
                processes,
                fabric)));
  }

  /** Hands it out, and stays for a moment to see that no device is held up by another. */
  void request(Request.Read request) throws InterruptedException {
    serialMode.setSerial(request.serial());
    routes.forEach(
        (position, route) -> {
          if (position < request.domains().size()) {
            route.device().follow(request);
            route
                .lanes()
                .forEach(lane -> lane.request(route.device(), request.domains().get(position)));
          }
        });
    if (request.domains().stream().allMatch(bits -> (bits & ~Domain.REGIONS.bit()) == 0)
        && request.domains().contains(Domain.REGIONS.bit())) {
      return; // The next tick overtakes a device that hangs in it.
    }
    Thread.sleep(MILLIS_IN_TURN);
    devices.overtake();
    processes.overtake();
  }

  List<Call> stuckCalls() {
    return routes.values().stream()
        .flatMap(route -> route.lanes().stream())
        .distinct()
        .flatMap(lane -> lane.stuckCalls().stream())
        .toList();
  }
}
