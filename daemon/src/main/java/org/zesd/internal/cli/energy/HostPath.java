package org.zesd.internal.cli.energy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Machine;

/** Paths in which {@code %h} is the host name, so that all nodes can run one command line. */
final class HostPath {
  private HostPath() {}

  static Path expand(Path path) {
    return Path.of(path.toString().replace("%h", Machine.name().replace('/', '_')));
  }

  static void write(Path path, byte[] bytes) {
    try {
      Files.write(expand(path), bytes);
    } catch (IOException e) {
      throw new Failure("cannot write " + expand(path), e);
    }
  }
}
