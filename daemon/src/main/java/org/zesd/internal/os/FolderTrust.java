package org.zesd.internal.os;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Whether another user could change what a path leads to. */
final class FolderTrust {
  private static final int WRITABLE_BY_OTHERS = 0022;
  private static final int STICKY = 01000;
  private static final Path ROOT = Path.of("/");

  private FolderTrust() {}

  static boolean isWritableByOthers(Path path) throws IOException {
    return (attribute(path, "mode") & WRITABLE_BY_OTHERS) != 0;
  }

  /** The first step on the way, links included, that others control. Missing steps are fine. */
  static Optional<String> flaw(Path absolute) throws IOException {
    Path step = ROOT;
    for (Path name : absolute) {
      Path next = step.resolve(name);
      if (!Files.exists(next, NOFOLLOW_LINKS)) {
        break;
      }
      // A loop of links fails here, before it is walked.
      step = next.toRealPath();
      Optional<String> flaw = flawOfStep(next);
      if (flaw.isPresent()) {
        return flaw;
      }
    }
    return Optional.empty();
  }

  private static Optional<String> flawOfStep(Path step) throws IOException {
    int owner = attribute(step, "uid");
    // In a user namespace, the host's root shows under another number.
    if (owner != 0
        && Integer.toUnsignedLong(owner) != User.UID
        && owner != attribute(ROOT, "uid")) {
      return Optional.of(step + " belongs to another user");
    } else if (Files.isSymbolicLink(step)) {
      return flaw(step.resolveSibling(Files.readSymbolicLink(step)));
    } else if (isWritableByOthers(step) && (attribute(step, "mode") & STICKY) == 0) {
      return Optional.of("other users can write to " + step);
    }
    return Optional.empty();
  }

  private static int attribute(Path path, String name) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:" + name, NOFOLLOW_LINKS);
  }
}
