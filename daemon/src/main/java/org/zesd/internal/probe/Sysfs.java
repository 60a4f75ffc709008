package org.zesd.internal.probe;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    return list(root.resolve("sys/bus/pci/devices")).stream()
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
        PciAddress.parse(String.valueOf(card.getFileName())).orElse(null));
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

  /** Whether any device has the telemetry region, root's alone, that temperatures are read from. */
  boolean hasTelemetryRegion() {
    return !list(root.resolve("sys/class/intel_pmt")).isEmpty();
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

  private Path folder(PciAddress address) {
    return root.resolve("sys/bus/pci/devices").resolve(address.toString());
  }

  private static String read(Path file) {
    try (Attribute attribute = new Attribute(file)) {
      return attribute.read();
    }
  }

  private static List<String> list(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? List.of() : Arrays.stream(names).sorted().toList();
  }
}
