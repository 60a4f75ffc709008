package org.zesd.internal.probe.readers;

import java.util.Optional;
import org.zesd.internal.model.PcieLink;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.probe.kernel.PciePort;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.PciState;
import org.zesd.l0.SysmanDevice;
import org.zesd.topology.PciAddress;

/** The link to the host, and its traffic. */
final class PcieReader implements DomainReader {
  private final SysmanDevice device;
  private final Optional<PciePort> port;
  private final Optional<PcieLink> best;
  private final TrafficMeter meter =
      new TrafficMeter(Reading.PCIE_RECEIVED, Reading.PCIE_SENT, Reading.PCIE_TRAFFIC, false);

  private final long barBytes;

  PcieReader(Card card, SysmanDevice device) {
    this.device = device;
    this.port = card.folder().flatMap(PciePort::of);
    PciAddress address = card.identity().address();
    boolean isABoard = !card.identity().integrated() && !card.identity().isVirtual();
    this.barBytes = address != null && isABoard ? card.sysfs().memoryBarBytes(address) : 0;
    this.best = port.flatMap(PciePort::bestWithSlot);
  }

  @Override
  public void read(SampleCollector samples) {
    Optional<PcieLink> link = port.flatMap(PciePort::current);
    try {
      PciState state = device.pciState();
      if (!state.status().equals("unknown")) {
        samples.add(Reading.PCIE_STATUS, Part.CARD, state.status());
      }
      if (link.isEmpty()) {
        link = PcieLink.of(state.generation(), state.lanes()).filter(told -> !told.isInsideACard());
      }
    } catch (LevelZeroException e) {
      samples.otherwise(SampleCollector.reasonFor(e));
    }
    if (link.isPresent()) {
      samples.add(Reading.PCIE_GENERATION, Part.CARD, link.get().generation());
      samples.add(Reading.PCIE_LANES, Part.CARD, link.get().lanes());
      samples.add(Reading.PCIE_BANDWIDTH, Part.CARD, (double) link.get().bytesPerSecond());
    }
    if (best.isPresent()) {
      samples.add(Reading.PCIE_BEST_GENERATION, Part.CARD, best.get().generation());
      samples.add(Reading.PCIE_BEST_LANES, Part.CARD, best.get().lanes());
    }
    if (barBytes > 0) {
      samples.add(Reading.PCIE_BAR, Part.CARD, (double) barBytes);
    }
    try {
      meter.add(samples, Part.CARD, device.pciTraffic());
    } catch (LevelZeroException e) {
      samples.failed(e, Part.CARD, Reading.PCIE_RECEIVED, Reading.PCIE_SENT, Reading.PCIE_TRAFFIC);
    }
  }
}
