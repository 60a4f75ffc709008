package org.zesd.internal.wire;

import java.net.ProtocolException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.Uuids;
import org.zesd.topology.Device;
import org.zesd.topology.PciAddress;

/**
 * What a device is, as found at discovery.
 *
 * @param position its place in this probe's list, which means nothing to another probe
 * @param tiles the UUID of each tile
 */
public record Identity(
    int position,
    @Nullable PciAddress address,
    UUID uuid,
    String type,
    int vendorId,
    int deviceId,
    boolean integrated,
    List<UUID> tiles,
    Map<Device.Text, String> texts,
    @Nullable String driverVersion,
    KernelFacts kernel) {

  public static final int MAX_DEVICES = 256;

  private static final int MAX_FAMILY = 0x0b;

  /** A card of which the driver tells nothing, so that only its address is sure. */
  public static Identity unidentified(int position, PciAddress address, KernelFacts kernel) {
    return new Identity(
        position,
        address,
        Uuids.ofAddress(0, 0, address),
        "gpu",
        0,
        0,
        false,
        List.of(),
        Map.of(),
        null,
        kernel);
  }

  /** Whether it is a Data Center GPU Max. */
  public boolean isMax() {
    return deviceId >> Byte.SIZE == MAX_FAMILY;
  }

  public boolean isGpu() {
    return type.equals("gpu");
  }

  /** Whether it is an SR-IOV function, whose use its card already counts. */
  public boolean isVirtual() {
    return kernel.physicalFunction() != null;
  }

  /** What stays the same from one probe to the next. A UUID can depend on who asks. */
  public String key() {
    return address != null ? address.toString() : uuid.toString();
  }

  /** What tells this card from another in the same slot, without showing its serial number. */
  public String fingerprint() {
    return deviceId
        + " "
        + uuid
        + " "
        + texts.getOrDefault(Device.Text.SERIAL_NUMBER, "").hashCode();
  }

  /** Whether the driver said what it is. It does not for a card whose firmware has failed. */
  public boolean isIdentified() {
    return deviceId != 0 || !texts.isEmpty();
  }

  static void write(Encoder out, Identity identity) {
    out.int32(identity.position).optional(identity.address, Identity::writeAddress);
    out.uuid(identity.uuid).text(identity.type);
    out.int32(identity.vendorId).int32(identity.deviceId).flag(identity.integrated);
    out.list(identity.tiles, Encoder::uuid);
    out.list(
        identity.texts.entrySet(),
        (item, text) -> item.choice(text.getKey()).text(text.getValue()));
    out.optional(identity.driverVersion, Encoder::text);
    KernelFacts.write(out, identity.kernel);
  }

  static Identity read(Decoder in) throws ProtocolException {
    return new Identity(
        position(in),
        in.optional(Identity::readAddress),
        in.uuid(),
        in.text(),
        in.int32(),
        in.int32(),
        in.flag(),
        in.list(Decoder::uuid),
        readTexts(in),
        in.optional(Decoder::text),
        KernelFacts.read(in));
  }

  static void writeAddress(Encoder out, PciAddress address) {
    out.text(address.toString());
  }

  static PciAddress readAddress(Decoder in) throws ProtocolException {
    return PciAddress.parse(in.text()).orElseThrow(() -> new ProtocolException("a bad address"));
  }

  private static Map<Device.Text, String> readTexts(Decoder in) throws ProtocolException {
    List<Device.Text> keys = List.of(Device.Text.values());
    Map<Device.Text, String> texts = new EnumMap<>(Device.Text.class);
    in.list(item -> Map.entry(item.choice(keys), item.text()))
        .forEach(text -> texts.put(text.getKey(), text.getValue()));
    return Collections.unmodifiableMap(texts);
  }

  static int position(Decoder in) throws ProtocolException {
    int position = in.int32();
    if (position < 0 || position >= MAX_DEVICES) {
      throw new ProtocolException("a device at position " + position);
    }
    return position;
  }
}
