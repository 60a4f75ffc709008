package org.zesd.internal.probe;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.Simulation;
import org.zesd.internal.os.User;
import org.zesd.l0.Sysman;

/** The probe's few flags, read by hand: a flag parser would cost every node megabytes. */
record ProbeOptions(String loader, @Nullable String simulate, @Nullable String stateDir) {
  static final String USAGE =
      """
      usage: zesd probe [--listen PATH] [--loader PATH] [--simulate NODE [--state-dir DIR]]
      Reads the GPUs for one connection from zesd serve --probe-socket, or with
      --listen, which must come first, for each connection to that socket. Example:
        systemd-socket-activate --accept --listen /run/zesd-probe.sock zesd probe\
      """;

  private static final List<String> FLAGS = List.of("--loader", "--simulate", "--state-dir");

  /** Every flag is also a variable, as with the server. */
  static Optional<ProbeOptions> parse(String[] arguments, Map<String, String> environment) {
    Map<String, String> values = new HashMap<>();
    for (String flag : FLAGS) {
      String value =
          environment.getOrDefault(
              "ZESD_" + flag.substring(2).toUpperCase(Locale.ROOT).replace('-', '_'), "");
      if (!value.isEmpty()) {
        values.put(flag, value);
      }
    }
    Deque<String> words = new ArrayDeque<>(List.of(arguments));
    while (!words.isEmpty()) {
      String[] pair = words.remove().split("=", 2);
      String value = pair.length == 2 ? pair[1] : words.poll();
      if (!FLAGS.contains(pair[0]) || value == null || value.isEmpty()) {
        return Optional.empty();
      }
      values.put(pair[0], value);
    }
    return Optional.of(
        new ProbeOptions(
            values.getOrDefault("--loader", Sysman.SYSTEM_LOADER),
            values.get("--simulate"),
            values.get("--state-dir")));
  }

  /** What the simulator needs in the environment, if it is asked for. */
  Map<String, String> simulation() {
    if (simulate == null) {
      return Map.of();
    }
    Path folder = Path.of(stateDir != null ? stateDir : RunFolder.ofThisUser() + "-probe");
    try {
      if (!User.owns(Files.createDirectories(folder))) {
        throw new Failure(folder + " belongs to another user; choose another --state-dir");
      }
    } catch (IOException e) {
      throw new Failure("cannot use " + folder, e);
    }
    return Simulation.prepare(simulate, folder.resolve("simulator")).environment();
  }
}
