package org.zesd.internal.model;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.zesd.topology.PciAddress;

/**
 * What the core API says of one device.
 *
 * @param driver the place of its driver in {@code zeDriverGet}
 * @param index its place in {@code zeDeviceGet}
 */
public record CoreFacts(
    int driver,
    int index,
    @Nullable PciAddress address,
    UUID uuid,
    boolean gpu,
    boolean integrated,
    @Nullable PcieLink pcie,
    Compute compute,
    List<Compute> tiles,
    @Nullable String renderNode) {

  /** The execution units and command queues of a device or a tile. */
  public record Compute(
      int slices,
      int subslicesPerSlice,
      int eusPerSubslice,
      int threadsPerEu,
      List<Queues> queues) {}

  /** A command queue group. */
  public record Queues(int count, int flags) {}

  public boolean describes(Identity identity) {
    return (address != null && identity.address() != null)
        ? address.equals(identity.address())
        : uuid.equals(identity.uuid());
  }
}
