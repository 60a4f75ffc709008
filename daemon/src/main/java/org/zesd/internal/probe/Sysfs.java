package org.zesd.internal.probe;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.wire.KernelFacts;
import org.zesd.internal.wire.PcieLink;
import org.zesd.topology.PciAddress;

/** What the kernel says of a GPU. A fact that cannot be read is an unknown one. */
public final class Sysfs {
  private static final String INTEL = "0x8086";

  private final Path root;

  /** {@code ZESD_FS_ROOT} names the folder that holds {@code sys} and {@code dev}. */
  public Sysfs(Map<String, String> environment) {
    root = Path.of(environment.getOrDefault("ZESD_FS_ROOT", "/"));
  }

  public List<PciAddress> intelGpus() {
    return busEntries().stream()
        .flatMap(name -> PciAddress.parse(name).stream())
        .filter(address -> read(folder(address).resolve("vendor")).equals(INTEL))
        .filter(address -> read(folder(address).resolve("class")).startsWith("0x03"))
        .toList();
  }

  /** Such as {@code 0x0bd6}. */
  public String deviceId(PciAddress address) {
    return read(folder(address).resolve("device"));
  }

  /** The name of the kernel driver that is bound. */
  public Optional<String> driver(PciAddress address) {
    Path link = folder(address).resolve("driver");
    return Files.exists(link)
        ? Optional.of(String.valueOf(resolve(link).getFileName()))
        : Optional.empty();
  }

  /** The size of a base address register's window, or 0. */
  public long barBytes(PciAddress address, int bar) {
    Matcher range =
        Pattern.compile("0x(\\p{XDigit}{16}) 0x(\\p{XDigit}{16}).*")
            .matcher(
                read(folder(address).resolve("resource")).lines().skip(bar).findFirst().orElse(""));
    long last = range.matches() ? Long.parseUnsignedLong(range.group(2), 16) : 0;
    return last == 0 ? 0 : last - Long.parseUnsignedLong(range.group(1), 16) + 1;
  }

  public String kernelRelease() {
    return read(root.resolve("proc/sys/kernel/osrelease"));
  }

  public boolean hasFabricDriver() {
    return Files.exists(root.resolve("sys/module/iaf"));
  }

  public KernelFacts facts(PciAddress address) {
    String node = read(folder(address).resolve("numa_node"));
    Path card = resolve(folder(address).resolve("physfn"));
    return new KernelFacts(
        node.matches("[0-9]{1,4}") ? Integer.parseInt(node) : -1,
        Stream.of("card", "renderD").flatMap(kind -> drmNode(address, kind).stream()).toList(),
        outerPort(address).flatMap(port -> maxLink(port)).orElse(null),
        PciAddress.parse(String.valueOf(card.getFileName())).orElse(null),
        driver(address).orElse(""),
        drmNode(address, "renderD")
            .map(name -> inode(folder(address).resolve("drm").resolve(name)))
            .orElse(""),
        hasFabric(address, list(folder(address))));
  }

  /** The Xe Link driver writes the fabric's id into a folder that the GPU's driver makes for it. */
  private boolean hasFabric(PciAddress address, List<String> entries) {
    return entries.stream()
        .anyMatch(
            name ->
                name.contains("iaf.")
                    && Files.exists(folder(address).resolve(name).resolve("iaf_fabric_id")));
  }

  /** Names each render node with its inode, which a card that is bound again does not keep. */
  public List<String> renderNodes() {
    Path drm = root.resolve("sys/class/drm");
    return list(drm).stream()
        .filter(name -> name.startsWith("renderD"))
        .map(name -> name + inode(drm.resolve(name)))
        .toList();
  }

  /** The names of all functions on the PCI bus. */
  public List<String> busEntries() {
    return list(root.resolve("sys/bus/pci/devices"));
  }

  /** Names the card's parts that have kernel modules of their own, and so can come up late. */
  public List<String> lateParts(PciAddress address) {
    List<String> entries = list(folder(address));
    List<String> parts = new ArrayList<>(list(folder(address).resolve("hwmon")));
    for (String name : entries) {
      if (name.contains(".mei-")) {
        parts.addAll(list(folder(address).resolve(name).resolve("mei")));
      }
    }
    parts.add(driver(address).orElse("") + (hasFabric(address, entries) ? " with Xe Link" : ""));
    return parts;
  }

  private static String inode(Path file) {
    try {
      return String.valueOf(
          Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
              .fileKey());
    } catch (IOException e) {
      return "";
    }
  }

  /** Reads the link as it is now, each time that it is asked. */
  Supplier<Optional<PcieLink>> currentLink(@Nullable PciAddress address) {
    Optional<Path> port = Optional.ofNullable(address).flatMap(this::outerPort);
    return port.isPresent() ? new CurrentLink(port.get()) : Optional::empty;
  }

  /** Tells whether the card is suspended now, each time that it is asked. */
  BooleanSupplier suspension(@Nullable PciAddress address) {
    if (address == null) {
      return () -> false;
    }
    Attribute status = new Attribute(folder(address).resolve("power/runtime_status"));
    return () -> status.read().startsWith("suspend");
  }

  /** The PMT regions of all devices. Temperatures are read from them, by root alone. */
  public List<String> telemetryRegions() {
    return list(root.resolve("sys/class/intel_pmt"));
  }

  /** The port that links a card to the host: two levels up, if the card has a switch of its own. */
  private Optional<Path> outerPort(PciAddress address) {
    Path function = resolve(folder(address));
    Optional<PcieLink> own = maxLink(function);
    if (own.isPresent() && !own.get().isInsideACard()) {
      return Optional.of(function);
    }
    return Optional.of(function.resolve("../..").normalize())
        .filter(upstream -> read(upstream.resolve("vendor")).equals(INTEL));
  }

  private static Optional<PcieLink> maxLink(Path port) {
    return PcieLink.parse(
        read(port.resolve("max_link_speed")), read(port.resolve("max_link_width")));
  }

  /** A link's two files, which are parsed again only when their text changes. */
  private static final class CurrentLink implements Supplier<Optional<PcieLink>> {
    private final Attribute speedFile;
    private final Attribute widthFile;
    private String speed = "";
    private String width = "";
    private Optional<PcieLink> link = Optional.empty();

    CurrentLink(Path port) {
      speedFile = new Attribute(port.resolve("current_link_speed"));
      widthFile = new Attribute(port.resolve("current_link_width"));
    }

    @Override
    public Optional<PcieLink> get() {
      String newSpeed = speedFile.read();
      String newWidth = widthFile.read();
      if (!newSpeed.equals(speed) || !newWidth.equals(width)) {
        speed = newSpeed;
        width = newWidth;
        link = PcieLink.parse(speed, width);
      }
      return link;
    }
  }

  private static Path resolve(Path link) {
    try {
      return link.toRealPath();
    } catch (IOException e) {
      return link;
    }
  }

  /**
   * The name of a DRM node.
   *
   * @param kind {@code card} or {@code renderD}
   */
  public Optional<String> drmNode(PciAddress address, String kind) {
    return list(folder(address).resolve("drm")).stream()
        .filter(name -> name.matches(kind + "[0-9]+"))
        .findFirst();
  }

  public Path deviceFile(String drmNode) {
    return root.resolve("dev/dri").resolve(drmNode);
  }

  Path folder(PciAddress address) {
    return root.resolve("sys/bus/pci/devices").resolve(address.toString());
  }

  static String read(Path file) {
    try (Attribute attribute = new Attribute(file)) {
      return attribute.read();
    }
  }

  static List<String> list(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? List.of() : Arrays.stream(names).sorted().toList();
  }
}
