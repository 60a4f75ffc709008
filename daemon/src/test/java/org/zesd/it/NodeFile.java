package org.zesd.it;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A simulated node that a test can change while the daemon runs. */
record NodeFile(Path path, String head) {
  /** Replaces all lines after the head, in one step. */
  NodeFile set(String... lines) {
    try {
      Path draft =
          Files.writeString(Path.of(path + ".new"), head + "\n" + String.join("\n", lines) + "\n");
      Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
