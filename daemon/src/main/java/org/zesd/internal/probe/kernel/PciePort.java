package org.zesd.internal.probe.kernel;

import java.nio.file.Path;
import java.util.Optional;
import org.zesd.internal.model.PcieLink;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.os.SysfsFile;

/** The port that links a card to the host, as sysfs shows it. */
public final class PciePort {
  private final Path folder;
  private final SysfsFile speedFile;
  private final SysfsFile widthFile;
  private String speed = "";
  private String width = "";
  private Optional<PcieLink> link = Optional.empty();

  private PciePort(Path folder) {
    this.folder = folder;
    speedFile = new SysfsFile(folder.resolve("current_link_speed"));
    widthFile = new SysfsFile(folder.resolve("current_link_width"));
  }

  /** It is two levels above the GPU's own function, if the card has a switch of its own. */
  public static Optional<PciePort> of(Path card) {
    Path function = Sysfs.resolve(card);
    if (best(function).filter(own -> !own.isInsideACard()).isPresent()) {
      return Optional.of(new PciePort(function));
    }
    return Optional.of(function.resolve("../..").normalize())
        .filter(upstream -> Sysfs.read(upstream.resolve("vendor")).equals(Sysfs.INTEL))
        .map(PciePort::new);
  }

  public Optional<PcieLink> best() {
    return best(folder);
  }

  /** What both ends of the link can do. */
  public Optional<PcieLink> bestWithSlot() {
    Optional<PcieLink> slot = best(folder.resolve("..").normalize());
    return best()
        .flatMap(
            card ->
                slot.map(
                    other ->
                        new PcieLink(
                            Math.min(card.generation(), other.generation()),
                            Math.min(card.lanes(), other.lanes()))));
  }

  private static Optional<PcieLink> best(Path port) {
    return PcieLink.parse(
        Sysfs.read(port.resolve("max_link_speed")), Sysfs.read(port.resolve("max_link_width")));
  }

  /** The files are parsed again only when their text changes. */
  public Optional<PcieLink> current() {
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
