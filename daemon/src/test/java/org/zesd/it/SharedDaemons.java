package org.zesd.it;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One daemon for each simulated node, for all tests that only read it. */
final class SharedDaemons {
  private static final Map<List<String>, Zesd> BY_NODE = new ConcurrentHashMap<>();

  private SharedDaemons() {}

  static Zesd of(String base, String... lines) {
    return BY_NODE.computeIfAbsent(
        List.of(base, String.join("\n", lines)), key -> start(base, lines));
  }

  private static Zesd start(String base, String... lines) {
    try {
      Path folder = Files.createTempDirectory(Product.HOME, base);
      Scenario.chmod(folder, "rwxr-xr-x");
      NodeFile node = new NodeFile(folder.resolve("test.node"), "include = " + base).set(lines);
      return new Zesd(folder, "--simulate", node.path().toString())
          .under(Scenario.stack("loader-1.20"))
          .start()
          .awaitWarmUp();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void stop() {
    BY_NODE.values().forEach(Zesd::close);
  }
}
