package org.zesd.internal.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Sample;
import org.zesd.l0.FabricPort;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;
import org.zesd.l0.Traffic;

/** Fabric ports, their peers and their speed. */
final class FabricReader implements DomainReader {
  private final Handles<Port> ports;

  /** A port, and the samples of it that never change. */
  private record Port(FabricPort handle, Part part, List<Sample> facts) {
    static Port of(FabricPort port) {
      Part part = partOf(port);
      List<Sample> facts = new ArrayList<>(List.of(Sample.of(Reading.PORT_ID, part, port.id())));
      port.model().ifPresent(model -> facts.add(Sample.of(Reading.PORT_MODEL, part, model)));
      return new Port(port, part, facts);
    }
  }

  FabricReader(SysmanDevice device) {
    ports = new Handles<>(() -> device.fabricPorts().stream().map(Port::of).toList());
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    for (Port port : ports.get()) {
      Part part = port.part();
      samples.addAll(port.facts());
      try {
        addState(samples, part, port.handle().state());
      } catch (LevelZeroException e) {
        samples.failed(e, part, Reading.PORT_STATUS, Reading.PORT_LANES, Reading.PORT_BANDWIDTH);
      }
      try {
        addTraffic(samples, part, port.handle().traffic());
      } catch (LevelZeroException e) {
        samples.failed(e, part, Reading.PORT_RECEIVED, Reading.PORT_SENT);
      }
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
    int count = 0;
    for (Sample port : ports) {
      if (!port.isPresent()) {
        return port.as(reading, Part.CARD);
      }
      count += status.equals(port.text()) ? 1 : 0;
    }
    return Sample.of(reading, Part.CARD, count);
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
    if (state.peerId().isPresent()) {
      samples.add(Reading.PORT_PEER_ID, part, state.peerId().get());
    }
    if (status.equals("failed") || status.equals("disabled")) {
      samples.add(Reading.PORT_LANES, part, 0);
      samples.add(Reading.PORT_BANDWIDTH, part, 0);
    } else if (state.lanes().isPresent()) {
      double lanes = (double) state.lanes().getAsLong();
      samples.add(Reading.PORT_LANES, part, lanes);
      OptionalLong rate = state.laneBitsPerSecond();
      if (rate.isPresent()) {
        samples.add(Reading.PORT_BANDWIDTH, part, (double) rate.getAsLong() * lanes / Byte.SIZE);
      }
    }
  }
}
