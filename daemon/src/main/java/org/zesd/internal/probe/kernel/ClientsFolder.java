package org.zesd.internal.probe.kernel;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.zesd.internal.os.Sysfs;

/** The folder in which Intel's own i915 counts each client's work, since its fdinfo has nothing. */
public record ClientsFolder(Path path, int tiles) {
  /** One client, with the name that the kernel has for its process. */
  public record Entry(long pid, String name, DrmClient client) {}

  /** Without those that are closed. */
  public List<Entry> read() {
    List<Entry> entries = new ArrayList<>();
    for (String id : Sysfs.list(path)) {
      Path folder = path.resolve(id);
      long pid = DrmClient.number(Sysfs.read(folder.resolve("pid")));
      Map<DrmClient.EngineClass, DrmClient.Count> engines =
          new EnumMap<>(DrmClient.EngineClass.class);
      int number = 0;
      for (DrmClient.EngineClass kind : DrmClient.EngineClass.values()) {
        String busy = pid == 0 ? "" : Sysfs.read(folder.resolve("busy/" + number++));
        // It does not say how many engines there are. A card's utilisation is its tiles' mean.
        if (!busy.isEmpty()) {
          engines.put(kind, new DrmClient.Count(DrmClient.number(busy), Math.max(1, tiles)));
        }
      }
      if (pid != 0) {
        entries.add(
            new Entry(
                pid,
                Sysfs.read(folder.resolve("name")),
                new DrmClient(id, OptionalLong.empty(), engines, 0)));
      }
    }
    return entries;
  }
}
