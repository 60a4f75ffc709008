package org.zesd.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** The folder that holds the socket and the published topology, for one daemon at a time. */
public final class RunFolder implements AutoCloseable {
  public static final Path SYSTEM = Path.of("/run/zesd");
  public static final String SOCKET = "zesd.sock";

  /** A socket address holds 108 bytes, of which Java leaves us 106. */
  private static final int MAX_SOCKET_PATH = 106;

  private final Path path;
  private final FileChannel lock;

  private RunFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  public static long uid() {
    return new UnixSystem().getUid();
  }

  public static Path ofThisUser() {
    if (uid() == 0) {
      return SYSTEM;
    }
    String runtime = System.getenv("XDG_RUNTIME_DIR");
    return runtime != null && runtime.startsWith("/") && Files.isWritable(Path.of(runtime))
        ? Path.of(runtime, "zesd")
        : Path.of("/tmp/zesd-" + uid());
  }

  public static boolean isOurs(Path folder) throws IOException {
    return ((Integer) Files.getAttribute(folder, "unix:uid", LinkOption.NOFOLLOW_LINKS)) == uid();
  }

  /** Creates the folder if need be, and keeps other daemons out until this one ends. */
  public static RunFolder claim(Path folder) {
    Path path = folder.toAbsolutePath().normalize();
    if (path.resolve(SOCKET).toString().getBytes(UTF_8).length > MAX_SOCKET_PATH) {
      throw new Failure(
          "the run folder "
              + path
              + " is too long a path for a Unix socket; choose a shorter --run-dir");
    }
    try {
      create(path);
      if (!isOurs(path.toRealPath())) {
        throw new Failure(
            "the run folder " + path + " belongs to another user; choose another --run-dir");
      }
      FileChannel lock =
          FileChannel.open(
              path.resolve("zesd.lock"),
              Set.of(
                  StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      if (lock.tryLock() == null) {
        lock.close();
        throw new Failure(
            "another zesd is using " + path + "; stop it, or choose another --run-dir");
      }
      Files.deleteIfExists(path.resolve(SOCKET));
      return new RunFolder(path, lock);
    } catch (IOException e) {
      throw new Failure("cannot use the run folder " + path, e);
    }
  }

  /** Whatever the umask, every user has to reach the socket. */
  private static void create(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      create(requireNonNull(folder.getParent()));
      Files.createDirectories(folder);
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }

  public Path resolve(String name) {
    return path.resolve(name);
  }

  /** Replaces a file in one step, so that a reader sees the old one or the new one, whole. */
  public void publish(String name, byte[] content) throws IOException {
    replace(name, content, "rw-r--r--");
  }

  /** As {@link #publish}, for a file that is ours alone. */
  public void store(String name, byte[] content) throws IOException {
    replace(name, content, "rw-------");
  }

  private void replace(String name, byte[] content, String mode) throws IOException {
    Path draft = path.resolve("." + name + ".new");
    try {
      Files.deleteIfExists(draft);
      Files.write(draft, content, StandardOpenOption.CREATE_NEW);
      Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString(mode));
      Files.move(draft, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Files.deleteIfExists(draft);
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      Files.deleteIfExists(path.resolve(SOCKET));
    }
  }
}
