package org.zesd.internal.probe.readers;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.zesd.internal.os.SysfsFile;

/** The reasons for throttling that the kernel shows for one tile, and Intel's driver leaves out. */
final class ThrottleFiles {
  /** The kernel's name for each, and ours. */
  private static final List<Map.Entry<String, String>> REASONS =
      List.of(
          Map.entry("prochot", "thermal"),
          Map.entry("ratl", "thermal"),
          Map.entry("vr_thermalert", "thermal"),
          Map.entry("vr_tdc", "current"));

  private final SysfsFile status;
  private final Map<String, SysfsFile> files = new HashMap<>();

  private ThrottleFiles(Path status, String prefix) {
    this.status = new SysfsFile(status);
    REASONS.forEach(
        reason ->
            files.put(
                reason.getKey(), new SysfsFile(status.resolveSibling(prefix + reason.getKey()))));
  }

  static Optional<ThrottleFiles> of(Card card, int tile) {
    boolean xe = card.identity().kernel().isOnXe();
    Optional<Path> status =
        xe
            ? card.gts(tile).stream().findFirst().map(gt -> gt.resolve("freq0/throttle/status"))
            : card.folder()
                .flatMap(
                    folder ->
                        card.drmNode("card")
                            .map(
                                node ->
                                    folder.resolve(
                                        "drm/"
                                            + node
                                            + "/gt/gt"
                                            + tile
                                            + "/throttle_reason_status")));
    return status
        .filter(Files::exists)
        .map(file -> new ThrottleFiles(file, xe ? "reason_" : "throttle_reason_"));
  }

  /** Corrects the reasons that the driver gave. */
  void complete(Set<String> reasons) {
    if (!status.read().equals("1")) {
      return;
    }
    for (Map.Entry<String, String> reason : REASONS) {
      if (requireNonNull(files.get(reason.getKey())).read().equals("1")) {
        reasons.add(reason.getValue());
        if (reason.getKey().equals("ratl")) {
          // The one family for which the driver reads this thermal limit calls it a supply alert.
          reasons.remove("power_supply");
        }
      }
    }
  }
}
