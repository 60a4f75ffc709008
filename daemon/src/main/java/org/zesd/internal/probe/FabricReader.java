package org.zesd.internal.probe;

import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.l0.FabricPort;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;

/** Fabric ports, their peers and their speed. */
final class FabricReader implements DomainReader {
  private final Handles<FabricPort> ports;

  FabricReader(SysmanDevice device) {
    ports = new Handles<>(device::fabricPorts);
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    for (FabricPort port : ports.get()) {
      Part part = Part.of(port.tile(), Integer.toString(port.number()));
      samples.add(Reading.PORT_ID, part, port.id());
      port.model().ifPresent(model -> samples.add(Reading.PORT_MODEL, part, model));
      try {
        addState(samples, part, port.state());
      } catch (LevelZeroException e) {
        samples.failed(e, part, Reading.PORT_STATUS, Reading.PORT_LANES, Reading.PORT_BANDWIDTH);
      }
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
