package org.zesd.internal.wire;

import java.net.ProtocolException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.zesd.internal.model.CoreFacts;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.KernelFacts;
import org.zesd.internal.model.PcieLink;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Unlisted;
import org.zesd.topology.Device;
import org.zesd.topology.PciAddress;

/** What a device is, in frames. Each reading method mirrors the writing one before it. */
final class FactsCodec {
  private FactsCodec() {}

  static void writeIdentity(Encoder out, Identity identity) {
    out.int32(identity.position()).optional(identity.address(), FactsCodec::writeAddress);
    out.uuid(identity.uuid()).text(identity.type());
    out.int32(identity.vendorId()).int32(identity.deviceId()).flag(identity.integrated());
    out.list(identity.tiles(), Encoder::uuid);
    out.list(
        identity.texts().entrySet(),
        (item, text) -> item.choice(text.getKey()).text(text.getValue()));
    out.optional(identity.driverVersion(), Encoder::text);
    KernelFacts kernel = identity.kernel();
    out.int32(kernel.numaNode()).list(kernel.drmNodes(), Encoder::text);
    out.optional(kernel.pcie(), FactsCodec::writeLink);
    out.optional(kernel.physicalFunction(), FactsCodec::writeAddress);
    out.text(kernel.driver()).text(kernel.binding()).flag(kernel.fabric());
  }

  static Identity readIdentity(Decoder in) throws ProtocolException {
    return new Identity(
        readPosition(in),
        in.optional(FactsCodec::readAddress),
        in.uuid(),
        in.text(),
        in.int32(),
        in.int32(),
        in.flag(),
        in.list(Decoder::uuid),
        readTexts(in),
        in.optional(Decoder::text),
        new KernelFacts(
            in.int32(),
            in.list(Decoder::text),
            in.optional(FactsCodec::readLink),
            in.optional(FactsCodec::readAddress),
            in.text(),
            in.text(),
            in.flag()));
  }

  private static Map<Device.Text, String> readTexts(Decoder in) throws ProtocolException {
    List<Device.Text> keys = List.of(Device.Text.values());
    Map<Device.Text, String> texts = new EnumMap<>(Device.Text.class);
    in.list(item -> Map.entry(item.choice(keys), item.text()))
        .forEach(text -> texts.put(text.getKey(), text.getValue()));
    return Collections.unmodifiableMap(texts);
  }

  static int readPosition(Decoder in) throws ProtocolException {
    int position = in.int32();
    if (position < 0 || position >= Identity.MAX_DEVICES) {
      throw new ProtocolException("a device at position " + position);
    }
    return position;
  }

  static void writeCore(Encoder out, CoreFacts facts) {
    out.int32(facts.driver()).int32(facts.index());
    out.optional(facts.address(), FactsCodec::writeAddress).uuid(facts.uuid());
    out.flag(facts.gpu()).flag(facts.integrated()).optional(facts.pcie(), FactsCodec::writeLink);
    writeCompute(out, facts.compute());
    out.list(facts.tiles(), FactsCodec::writeCompute).optional(facts.renderNode(), Encoder::text);
  }

  static CoreFacts readCore(Decoder in) throws ProtocolException {
    return new CoreFacts(
        in.int32(),
        in.int32(),
        in.optional(FactsCodec::readAddress),
        in.uuid(),
        in.flag(),
        in.flag(),
        in.optional(FactsCodec::readLink),
        readCompute(in),
        in.list(FactsCodec::readCompute),
        in.optional(Decoder::text));
  }

  private static void writeCompute(Encoder out, CoreFacts.Compute compute) {
    out.int32(compute.slices()).int32(compute.subslicesPerSlice());
    out.int32(compute.eusPerSubslice()).int32(compute.threadsPerEu());
    out.list(compute.queues(), (item, group) -> item.int32(group.count()).int32(group.flags()));
  }

  private static CoreFacts.Compute readCompute(Decoder in) throws ProtocolException {
    return new CoreFacts.Compute(
        in.int32(),
        in.int32(),
        in.int32(),
        in.int32(),
        in.list(item -> new CoreFacts.Queues(item.int32(), item.int32())));
  }

  static void writeUnlisted(Encoder out, Unlisted unlisted) {
    out.list(
        unlisted.missing(),
        (item, card) -> {
          writeIdentity(item, card.identity());
          writeProblem(item, card.problem());
        });
    out.list(unlisted.givenAway(), FactsCodec::writeAddress).flag(unlisted.mayAppear());
  }

  static Unlisted readUnlisted(Decoder in) throws ProtocolException {
    return new Unlisted(
        in.list(item -> new Unlisted.Card(readIdentity(item), readProblem(item))),
        in.list(FactsCodec::readAddress),
        in.flag());
  }

  static void writeProblem(Encoder out, Problem problem) {
    out.choice(problem.code()).text(problem.detail());
  }

  static Problem readProblem(Decoder in) throws ProtocolException {
    return Problem.of(in.choice(List.of(ProblemCode.values())), in.text());
  }

  private static void writeAddress(Encoder out, PciAddress address) {
    out.text(address.toString());
  }

  private static PciAddress readAddress(Decoder in) throws ProtocolException {
    return PciAddress.parse(in.text()).orElseThrow(() -> new ProtocolException("a bad address"));
  }

  private static void writeLink(Encoder out, PcieLink link) {
    out.int8(link.generation()).int8(link.lanes());
  }

  private static PcieLink readLink(Decoder in) throws ProtocolException {
    return PcieLink.of(in.int8(), in.int8())
        .orElseThrow(() -> new ProtocolException("a bad PCIe link"));
  }
}
