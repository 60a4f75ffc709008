package org.zesd.topology;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A card, an integrated GPU or an NPU. */
public final class Device {
  /** The strings that a driver may give for a device. More may be added. */
  public enum Text {
    VENDOR,
    MODEL,
    BRAND,
    SERIAL_NUMBER,
    BOARD_NUMBER
  }

  /** Its places in {@code zeDriverGet} and {@code zeDeviceGet}. */
  record Ordinals(int driver, int device) {}

  private final String id;
  private final String type;
  private final Resources resources;
  private final List<Tile> tiles;
  private final Map<Text, String> texts;
  private final @Nullable PciAddress address;
  private final int vendorId;
  private final int deviceId;
  private final OptionalInt numaNode;
  private final OptionalLong pcieBandwidth;
  private final @Nullable Ordinals ordinals;

  private Device(Builder builder) {
    id = builder.id;
    type = builder.type;
    resources = builder.resources;
    tiles = List.copyOf(builder.tiles);
    texts = Map.copyOf(builder.texts);
    address = builder.address;
    vendorId = builder.vendorId;
    deviceId = builder.deviceId;
    numaNode = builder.numaNode;
    pcieBandwidth = builder.pcieBandwidth;
    ordinals = builder.ordinals;
  }

  /**
   * Starts a device.
   *
   * @param id its name, such as {@code ze0}
   * @param type {@code gpu}, {@code npu}, or Level Zero's name for another type in lower case
   */
  public static Builder builder(String id, String type, Resources resources) {
    return new Builder(id, type, resources);
  }

  public String id() {
    return id;
  }

  public String type() {
    return type;
  }

  public Resources resources() {
    return resources;
  }

  /** Empty for a device that is not divided. */
  public List<Tile> tiles() {
    return tiles;
  }

  public Optional<String> text(Text text) {
    return Optional.ofNullable(texts.get(text));
  }

  /** Empty for an NPU, whose driver gives none. */
  public Optional<PciAddress> address() {
    return Optional.ofNullable(address);
  }

  int vendorId() {
    return vendorId;
  }

  int deviceId() {
    return deviceId;
  }

  OptionalInt numaNode() {
    return numaNode;
  }

  OptionalLong pcieBandwidth() {
    return pcieBandwidth;
  }

  Optional<Ordinals> ordinals() {
    return Optional.ofNullable(ordinals);
  }

  /** Collects what is known of a device. */
  public static final class Builder {
    private final String id;
    private final String type;
    private final Resources resources;
    private final List<Tile> tiles = new ArrayList<>();
    private final Map<Text, String> texts = new EnumMap<>(Text.class);
    private @Nullable PciAddress address;
    private int vendorId;
    private int deviceId;
    private OptionalInt numaNode = OptionalInt.empty();
    private OptionalLong pcieBandwidth = OptionalLong.empty();
    private @Nullable Ordinals ordinals;

    private Builder(String id, String type, Resources resources) {
      this.id = id;
      this.type = type;
      this.resources = resources;
    }

    /** Adds the next tile. */
    public Builder tile(Resources tile) {
      tiles.add(new Tile(id, tiles.size(), tile));
      return this;
    }

    public Builder text(Text text, String value) {
      texts.put(text, value);
      return this;
    }

    /** Places the device on the PCI bus. An id of 0 is an unknown one. */
    public Builder pci(PciAddress address, int vendorId, int deviceId) {
      this.address = address;
      this.vendorId = vendorId;
      this.deviceId = deviceId;
      return this;
    }

    /** Where the device goes if the host's PCI tree lacks it. */
    public Builder numaNode(int node) {
      numaNode = OptionalInt.of(node);
      return this;
    }

    /** The card's true link, which replaces the card's inner link in the host's PCI tree. */
    public Builder pcieBandwidth(long bytesPerSecond) {
      pcieBandwidth = OptionalLong.of(bytesPerSecond);
      return this;
    }

    /** Its places in {@code zeDriverGet} and, under COMPOSITE, in {@code zeDeviceGet}. */
    public Builder ordinals(int driverIndex, int deviceIndex) {
      ordinals = new Ordinals(driverIndex, deviceIndex);
      return this;
    }

    public Device build() {
      return new Device(this);
    }
  }
}
