package org.zesd.internal.wire;

import java.net.ProtocolException;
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
      List<Queues> queues) {
    static void write(Encoder out, Compute compute) {
      out.int32(compute.slices)
          .int32(compute.subslicesPerSlice)
          .int32(compute.eusPerSubslice)
          .int32(compute.threadsPerEu);
      out.list(compute.queues, (item, group) -> item.int32(group.count()).int32(group.flags()));
    }

    static Compute read(Decoder in) throws ProtocolException {
      return new Compute(
          in.int32(),
          in.int32(),
          in.int32(),
          in.int32(),
          in.list(item -> new Queues(item.int32(), item.int32())));
    }
  }

  /** A command queue group. */
  public record Queues(int count, int flags) {}

  public boolean describes(Identity identity) {
    return (address != null && identity.address() != null)
        ? address.equals(identity.address())
        : uuid.equals(identity.uuid());
  }

  static void write(Encoder out, CoreFacts facts) {
    out.int32(facts.driver)
        .int32(facts.index)
        .optional(facts.address, Identity::writeAddress)
        .uuid(facts.uuid);
    out.flag(facts.gpu).flag(facts.integrated).optional(facts.pcie, PcieLink::write);
    Compute.write(out, facts.compute);
    out.list(facts.tiles, Compute::write).optional(facts.renderNode, Encoder::text);
  }

  static CoreFacts read(Decoder in) throws ProtocolException {
    return new CoreFacts(
        in.int32(),
        in.int32(),
        in.optional(Identity::readAddress),
        in.uuid(),
        in.flag(),
        in.flag(),
        in.optional(PcieLink::read),
        Compute.read(in),
        in.list(Compute::read),
        in.optional(Decoder::text));
  }
}
