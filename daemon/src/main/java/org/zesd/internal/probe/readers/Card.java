package org.zesd.internal.probe.readers;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.zesd.internal.model.Identity;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.probe.kernel.GpuClients;
import org.zesd.internal.probe.kernel.Privileges;
import org.zesd.internal.probe.kernel.RenderNode;
import org.zesd.l0.SysmanDevice;

/**
 * One device, with all that its readers draw on.
 *
 * @param enginesClosed set while the server wants the card's engines left closed
 * @param wantsDetails set while the server wants the counters, clocks and sensors that no total or
 *     verdict needs
 */
public record Card(
    SysmanDevice sysman,
    Identity identity,
    Sysfs sysfs,
    Privileges privileges,
    GpuClients clients,
    AtomicBoolean enginesClosed,
    AtomicBoolean wantsDetails) {
  /** Its folder in sysfs. */
  Optional<Path> folder() {
    return Optional.ofNullable(identity.address()).map(sysfs::folder);
  }

  /** Takes {@code card} or {@code renderD}. */
  Optional<String> drmNode(String kind) {
    return identity.kernel().drmNodes().stream().filter(name -> name.startsWith(kind)).findFirst();
  }

  Optional<RenderNode> renderNode() {
    return drmNode("renderD")
        .map(name -> new RenderNode(sysfs.deviceFile(name), identity.kernel().driver()));
  }

  /** On xe, the folders of a tile's GTs. The first is the main one, and any other is for media. */
  List<Path> gts(int tile) {
    return folder().map(card -> card.resolve("tile" + tile)).stream()
        .flatMap(
            parent ->
                Sysfs.list(parent).stream()
                    .filter(name -> name.matches("gt[0-9]"))
                    .map(parent::resolve))
        .toList();
  }
}
