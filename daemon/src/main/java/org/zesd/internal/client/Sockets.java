package org.zesd.internal.client;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.User;

/** Where a client looks for the daemon. clients/test/find-daemon.csv holds all clients to this. */
final class Sockets {
  private Sockets() {}

  /** The first that takes a connection is the daemon's. A place that was named is the only one. */
  static List<Path> toTry(@Nullable Path flag) {
    String named = Client.variable("ZESD_SOCKET");
    String runFolder = Client.variable("ZESD_RUN_DIR");
    if (flag != null) {
      return List.of(flag);
    } else if (named != null) {
      return List.of(Path.of(named));
    } else if (runFolder != null) {
      return List.of(Path.of(runFolder, RunFolder.SOCKET));
    }
    return Stream.of(RunFolder.ofThisUser(), RunFolder.SYSTEM)
        .distinct()
        .filter(Sockets::isTrusted)
        .map(folder -> folder.resolve(RunFolder.SOCKET))
        .toList();
  }

  /** Anyone can make a folder with our name in /tmp. */
  private static boolean isTrusted(Path folder) {
    try {
      return folder.equals(RunFolder.SYSTEM) || User.owns(folder);
    } catch (IOException e) {
      return false;
    }
  }
}
