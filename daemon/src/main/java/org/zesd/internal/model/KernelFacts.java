package org.zesd.internal.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.zesd.topology.PciAddress;

/**
 * What sysfs says of a device.
 *
 * @param numaNode -1 if unknown
 * @param drmNodes names such as {@code card0} and {@code renderD128}
 * @param pcie the most that the card's link to the host can do
 * @param physicalFunction the card, if this is one of its SR-IOV functions
 * @param driver the kernel driver that is bound, or ""
 * @param binding changes when that driver is bound anew, which restarts its error counters
 * @param fabric whether the Xe Link driver has taken the card up
 */
public record KernelFacts(
    int numaNode,
    List<String> drmNodes,
    @Nullable PcieLink pcie,
    @Nullable PciAddress physicalFunction,
    String driver,
    String binding,
    boolean fabric) {
  public static final KernelFacts NONE = new KernelFacts(-1, List.of(), null, null, "", "", false);

  public boolean isOnXe() {
    return driver.equals("xe");
  }
}
