package org.zesd.internal.probe;

import java.util.Optional;
import java.util.function.Supplier;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.wire.PcieLink;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.PciState;
import org.zesd.l0.SysmanDevice;

/** The link to the host, and its traffic. */
final class PcieReader implements DomainReader {
  private final SysmanDevice device;
  private final Supplier<Optional<PcieLink>> kernelsLink;
  private final TrafficMeter meter =
      new TrafficMeter(Reading.PCIE_RECEIVED, Reading.PCIE_SENT, Reading.PCIE_TRAFFIC, false);

  PcieReader(SysmanDevice device, Supplier<Optional<PcieLink>> kernelsLink) {
    this.device = device;
    this.kernelsLink = kernelsLink;
  }

  @Override
  public void read(Samples samples) {
    Optional<PcieLink> link = kernelsLink.get();
    try {
      PciState state = device.pciState();
      if (!state.status().equals("unknown")) {
        samples.add(Reading.PCIE_STATUS, Part.CARD, state.status());
      }
      if (link.isEmpty()) {
        link = PcieLink.of(state.generation(), state.lanes()).filter(told -> !told.isInsideACard());
      }
    } catch (LevelZeroException e) {
      samples.otherwise(Samples.reasonFor(e));
    }
    if (link.isPresent()) {
      samples.add(Reading.PCIE_GENERATION, Part.CARD, link.get().generation());
      samples.add(Reading.PCIE_LANES, Part.CARD, link.get().lanes());
      samples.add(Reading.PCIE_BANDWIDTH, Part.CARD, (double) link.get().bytesPerSecond());
    }
    try {
      meter.add(samples, Part.CARD, device.pciTraffic());
    } catch (LevelZeroException e) {
      samples.failed(e, Part.CARD, Reading.PCIE_RECEIVED, Reading.PCIE_SENT, Reading.PCIE_TRAFFIC);
    }
  }
}
