package org.zesd.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The environment that puts the simulated driver beneath the real loader.
 *
 * @param hostXml the host topology that matches the simulated node, if it names one
 */
public record Simulation(Map<String, String> environment, @Nullable Path hostXml) {
  /** Has the simulator's own tool check the node, so that the format has one parser. */
  public static Simulation prepare(String node, Path stateFolder) {
    Path tool = Installation.file("lib/simulator/zesd-sim");
    if (!Files.isExecutable(tool)) {
      throw new Failure(
          "this build has no simulator: install a C compiler and the Level Zero headers, and build again");
    }
    Subprocess result;
    try {
      ProcessBuilder command =
          new ProcessBuilder(tool.toString(), "prepare", node, stateFolder.toString());
      result = Subprocess.run(command, Duration.ofSeconds(30), 1 << 16);
    } catch (IOException e) {
      throw new Failure("cannot run " + tool, e);
    }
    if (result.exitCode() != 0) {
      throw new Failure("--simulate: " + result.firstErrorLine());
    }
    Map<String, String> environment = new HashMap<>();
    result
        .output()
        .toString(UTF_8)
        .lines()
        .map(line -> line.split("=", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> environment.put(pair[0], pair[1]));
    String host = environment.remove("ZESD_HOST_XML");
    return new Simulation(Map.copyOf(environment), host == null ? null : Path.of(host));
  }
}
