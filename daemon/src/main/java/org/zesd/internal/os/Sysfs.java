package org.zesd.internal.os;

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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.zesd.topology.PciAddress;

/** What the kernel says of a GPU. A fact that cannot be read is an unknown one. */
public final class Sysfs {
  public static final String INTEL = "0x8086";

  private final Path root;

  /** {@code ZESD_FS_ROOT} names the folder that holds {@code sys} and {@code dev}. */
  public Sysfs(Map<String, String> environment) {
    root = Path.of(environment.getOrDefault("ZESD_FS_ROOT", "/"));
  }

  public Path root() {
    return root;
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
    try {
      Path driver = Files.readSymbolicLink(folder(address).resolve("driver"));
      return Optional.of(String.valueOf(driver.getFileName()));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The size of the window onto a card's memory, which is BAR 2, or 0. */
  public long memoryBarBytes(PciAddress address) {
    Matcher range =
        Pattern.compile("0x(\\p{XDigit}{16}) 0x(\\p{XDigit}{16}).*")
            .matcher(
                read(folder(address).resolve("resource")).lines().skip(2).findFirst().orElse(""));
    long last = range.matches() ? Long.parseUnsignedLong(range.group(2), 16) : 0;
    return last == 0 ? 0 : last - Long.parseUnsignedLong(range.group(1), 16) + 1;
  }

  /** Whether the link to a card may save power: "1", "0", or "" if the kernel has no say in it. */
  public String aspm(PciAddress address) {
    return read(resolve(folder(address)).resolve("../../link/l1_aspm"));
  }

  public String kernelRelease() {
    return read(root.resolve("proc/sys/kernel/osrelease"));
  }

  public boolean hasFabricDriver() {
    return Files.exists(root.resolve("sys/module/iaf"));
  }

  /** The card, if this is one of its SR-IOV functions. */
  public Optional<PciAddress> physicalFunction(PciAddress address) {
    return PciAddress.parse(
        String.valueOf(resolve(folder(address).resolve("physfn")).getFileName()));
  }

  /** Changes when the kernel driver is bound anew. */
  public String binding(PciAddress address) {
    return drmNode(address, "renderD")
        .map(name -> inode(folder(address).resolve("drm").resolve(name)))
        .orElse("");
  }

  public boolean hasFabric(PciAddress address) {
    return hasFabric(address, list(folder(address)));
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

  /** Tells whether the card is suspended now, each time that it is asked. */
  public BooleanSupplier suspension(@Nullable PciAddress address) {
    if (address == null) {
      return () -> false;
    }
    SysfsFile status = new SysfsFile(folder(address).resolve("power/runtime_status"));
    return () -> status.read().startsWith("suspend");
  }

  /** The PMT regions of all devices. Temperatures are read from them, by root alone. */
  public List<String> telemetryRegions() {
    return list(root.resolve("sys/class/intel_pmt"));
  }

  public static Path resolve(Path link) {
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

  public Path folder(PciAddress address) {
    return root.resolve("sys/bus/pci/devices").resolve(address.toString());
  }

  public static String read(Path file) {
    try (SysfsFile attribute = new SysfsFile(file)) {
      return attribute.read();
    }
  }

  public static List<String> list(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? List.of() : Arrays.stream(names).sorted().toList();
  }
}
