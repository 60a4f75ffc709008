package org.zesd.internal.probe;

import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.l0.FabricPort;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.SysmanDevice;

/** The error counters of fabric ports. */
final class FabricErrorReader implements DomainReader {
  private final Handles<FabricPort> ports;

  FabricErrorReader(SysmanDevice device) {
    ports = new Handles<>(device::fabricPorts);
  }

  @Override
  public void read(Samples samples) throws LevelZeroException {
    for (FabricPort port : ports.get()) {
      Part part = FabricReader.partOf(port);
      try {
        add(samples, part, port.errors());
      } catch (LevelZeroException e) {
        samples.failed(
            e, part, Reading.PORT_FAILURES, Reading.PORT_DEGRADES, Reading.PORT_FIRMWARE_ERRORS);
      }
    }
  }

  private static void add(Samples samples, Part part, FabricPort.Errors errors) {
    samples.add(Reading.PORT_FAILURES, part, (double) errors.linkFailures());
    samples.add(Reading.PORT_DEGRADES, part, (double) errors.linkDegrades());
    samples.add(
        Reading.PORT_FIRMWARE_ERRORS,
        part,
        (double) (errors.firmwareErrors() + errors.firmwareCommunicationErrors()));
  }
}
