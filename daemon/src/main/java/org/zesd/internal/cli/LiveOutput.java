package org.zesd.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.zesd.internal.os.Failure;

/** Standard output for a command that goes on until its reader has had enough. */
final class LiveOutput {
  private static final int TYPE_BITS = 0xf000;
  private static final Set<Integer> PIPE_OR_SOCKET = Set.of(0x1000, 0xc000);

  private final OutputStream out = new FileOutputStream(FileDescriptor.out);

  /** Returns false if the pipe has closed. */
  boolean write(String text) {
    try {
      out.write(text.getBytes(UTF_8));
      return true;
    } catch (IOException e) {
      if (!isPipe()) {
        throw new Failure("cannot write the output", e);
      }
      return false;
    }
  }

  private static boolean isPipe() {
    try {
      int mode = (Integer) Files.getAttribute(Path.of("/proc/self/fd/1"), "unix:mode");
      return PIPE_OR_SOCKET.contains(mode & TYPE_BITS);
    } catch (IOException e) {
      return false;
    }
  }
}
