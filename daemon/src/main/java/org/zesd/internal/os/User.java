package org.zesd.internal.os;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** The user that this process runs as. */
public final class User {
  /** From the kernel, since the JDK gives 0 for a user who has no passwd entry. */
  public static final long UID =
      Long.parseLong(
          requireNonNull(ProcessStatus.of("self").get("Uid"), "/proc is missing").get(1));

  private User() {}

  /** A link counts itself, and not what it leads to. */
  public static boolean owns(Path path) throws IOException {
    int owner = (Integer) Files.getAttribute(path, "unix:uid", LinkOption.NOFOLLOW_LINKS);
    return Integer.toUnsignedLong(owner) == UID;
  }
}
