package org.zesd.internal.probe;

import java.util.List;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Sample;
import org.zesd.l0.FabricPort;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;
import org.zesd.l0.Traffic;

/** Fabric ports, their peers and their speed. */
final class FabricReader implements DomainReader {
  private final Handles<FabricPort> ports;

  FabricReader(SysmanDevice device) {
    ports = new Handles<>(device::fabricPorts);
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    for (FabricPort port : ports.get()) {
      Part part = partOf(port);
      samples.add(Reading.PORT_ID, part, port.id());
      port.model().ifPresent(model -> samples.add(Reading.PORT_MODEL, part, model));
      samples.attempt(
          () -> addState(samples, part, port.state()),
          part,
          Reading.PORT_STATUS,
          Reading.PORT_LANES,
          Reading.PORT_BANDWIDTH);
      samples.attempt(
          () -> addTraffic(samples, part, port.traffic()),
          part,
          Reading.PORT_RECEIVED,
          Reading.PORT_SENT);
    }
    List<Sample> statuses = samples.of(Reading.PORT_STATUS);
    if (!statuses.isEmpty()) {
      samples.add(count(Reading.PORTS_FAILED, "failed", statuses));
      samples.add(count(Reading.PORTS_DEGRADED, "degraded", statuses));
    }
  }

  static Part partOf(FabricPort port) {
    return Part.of(port.tile(), Integer.toString(port.number()));
  }

  private static Sample count(Reading reading, String status, List<Sample> ports) {
    return Sample.sum(
        reading,
        Part.CARD,
        ports.stream()
            .map(
                port ->
                    port.isPresent()
                        ? Sample.of(reading, Part.CARD, status.equals(port.text()) ? 1 : 0)
                        : port)
            .toList());
  }

  private static void addTraffic(Samples samples, Part part, Traffic traffic) {
    if (traffic.timestamp() != 0) {
      samples.add(Reading.PORT_RECEIVED, part, traffic.inBytes());
      samples.add(Reading.PORT_SENT, part, traffic.outBytes());
    }
  }

  private static void addState(Samples samples, Part part, FabricPort.State state) {
    String status = state.status();
    if (status.equals("unknown")) {
      return;
    }
    samples.add(Reading.PORT_STATUS, part, status);
    state.peerId().ifPresent(peer -> samples.add(Reading.PORT_PEER_ID, part, peer));
    if (status.equals("failed") || status.equals("disabled")) {
      samples.add(Reading.PORT_LANES, part, 0);
      samples.add(Reading.PORT_BANDWIDTH, part, 0);
    } else if (state.lanes().isPresent()) {
      double lanes = (double) state.lanes().getAsLong();
      samples.add(Reading.PORT_LANES, part, lanes);
      state
          .laneBitsPerSecond()
          .ifPresent(
              rate -> samples.add(Reading.PORT_BANDWIDTH, part, (double) rate * lanes / Byte.SIZE));
    }
  }
}
