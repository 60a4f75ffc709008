package org.zesd.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The folder that holds the socket and the published topology, for one daemon at a time. */
public final class RunFolder implements AutoCloseable {
  public static final Path SYSTEM = Path.of("/run/zesd");
  public static final String SOCKET = "zesd.sock";

  private static final String TOPOLOGY = "topology.xml";
  private static final String LOCK = "zesd.lock";

  private static final FileAttribute<?> PRIVATE = mode("rw-------");

  /** A socket address holds 108 bytes, of which Java leaves us 106. */
  private static final int MAX_SOCKET_PATH = 106;

  private final Path path;
  private final @Nullable String groupName;
  private @Nullable FileChannel lock;
  private volatile @Nullable GroupPrincipal group;

  /**
   * The inodes of our lock and socket. Under their names there may be nothing, or another daemon's.
   */
  private volatile @Nullable Object lockKey;

  private volatile @Nullable Object socketKey;
  private volatile boolean ours;
  private boolean closed;

  private RunFolder(Path path, @Nullable String groupName) {
    this.path = path;
    this.groupName = groupName;
  }

  public static Path ofThisUser() {
    if (User.UID == 0) {
      return SYSTEM;
    }
    String runtime = System.getenv("XDG_RUNTIME_DIR");
    return runtime != null && runtime.startsWith("/") && Files.isWritable(Path.of(runtime))
        ? Path.of(runtime, "zesd")
        : Path.of("/tmp/zesd-" + User.UID);
  }

  /**
   * Creates the folder if need be, and keeps other daemons out until this one ends.
   *
   * @param group who may use the socket and the published files; null for all users
   */
  public static RunFolder claim(Path folder, @Nullable String group) {
    Path path = folder.toAbsolutePath().normalize();
    if (path.resolve(SOCKET).toString().getBytes(UTF_8).length > MAX_SOCKET_PATH) {
      throw new Failure(
          "the run folder "
              + path
              + " is too long a path for a Unix socket; choose a shorter --run-dir");
    }
    RunFolder claimed = new RunFolder(path, group);
    claimed.lock();
    return claimed;
  }

  private synchronized void lock() {
    ours = false;
    try {
      requireSafeWay(path);
      create(path);
      requireSafeFolder(path);
      FileChannel taken =
          FileChannel.open(
              path.resolve(LOCK),
              Set.of(
                  StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS),
              PRIVATE);
      if (lock != null) {
        lock.close();
      }
      if (taken.tryLock() == null) {
        taken.close();
        throw new Failure(
            "another zesd is using " + path + "; stop it, or choose another --run-dir");
      }
      lock = taken;
      lockKey = keyOf(LOCK);
      group = groupName == null ? null : usableGroup(groupName, path);
      if (!hasOurSocket()) {
        Files.deleteIfExists(path.resolve(SOCKET));
      }
      adoptTopology();
      ours = true;
    } catch (IOException e) {
      throw new Failure("cannot use the run folder " + path, e);
    }
  }

  /** Puts back the folder, the lock and the socket, if any has been removed. */
  public synchronized void restore(Consumer<Path> bind) {
    if (closed) {
      return;
    }
    if (!ours || !Objects.equals(lockKey, keyOf(LOCK))) {
      lock();
    }
    if (!hasOurSocket()) {
      path.resolve(SOCKET).toFile().delete();
      openSocket(bind);
    }
  }

  private boolean hasOurSocket() {
    return socketKey != null && Objects.equals(socketKey, keyOf(SOCKET));
  }

  private @Nullable Object keyOf(String name) {
    try {
      return Files.readAttributes(
              path.resolve(name), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
          .fileKey();
    } catch (IOException e) {
      return null;
    }
  }

  private static void requireSafeWay(Path path) throws IOException {
    Optional<String> flaw = FolderTrust.flaw(path);
    if (flaw.isPresent()) {
      throw unsafe(path, flaw.get());
    }
  }

  private static void requireSafeFolder(Path path) throws IOException {
    // Somebody else may have made a missing step first.
    requireSafeWay(path);
    if (!User.owns(path.toRealPath())) {
      throw unsafe(path, "it belongs to another user");
    } else if (FolderTrust.isWritableByOthers(path.toRealPath())) {
      throw unsafe(path, "other users can write to it");
    }
    for (String name : List.of(LOCK, "simulator")) {
      if (Files.isSymbolicLink(path.resolve(name))) {
        throw unsafe(path, name + " in it is a link");
      }
    }
  }

  private static Failure unsafe(Path path, String flaw) {
    return new Failure(
        "the run folder "
            + path
            + " is not safe: "
            + flaw
            + "; change that, or choose another --run-dir");
  }

  /** Tries the group on the lock file, whose mode gives it nothing. */
  private static GroupPrincipal usableGroup(String name, Path folder) {
    try {
      GroupPrincipal group =
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByGroupName(name);
      setGroup(folder.resolve(LOCK), group);
      return group;
    } catch (UserPrincipalNotFoundException e) {
      throw new Failure("--socket-group: there is no group " + name);
    } catch (IOException e) {
      throw new Failure("--socket-group: zesd's user must be a member of " + name, e);
    }
  }

  /** An earlier daemon may have left the file open to more users. */
  private void adoptTopology() throws IOException {
    Path file = path.resolve(TOPOLOGY);
    if (Files.isSymbolicLink(file)) {
      Files.delete(file);
    } else if (group != null && Files.isRegularFile(file)) {
      setMode(file, "rw-------");
      share(file, "rw-r-----", "rw-r--r--");
    }
  }

  /** Has the socket bound, at the path that {@code bind} is given, and lets its users in. */
  public void openSocket(Consumer<Path> bind) {
    Path socket = path.resolve(SOCKET);
    // A new socket has the mode that the umask gives it, so a group's is bound out of reach.
    Path hidden = path.resolve(".new");
    Path bound = group == null ? socket : hidden.resolve("sock");
    try {
      if (group != null) {
        if (Files.isDirectory(hidden, LinkOption.NOFOLLOW_LINKS)) {
          Files.deleteIfExists(bound);
        }
        Files.deleteIfExists(hidden);
        Files.createDirectory(hidden, mode("rwx------"));
      }
      bind.accept(bound);
      share(bound, "rw-rw----", "rw-rw-rw-");
      if (group != null) {
        Files.move(bound, socket, StandardCopyOption.ATOMIC_MOVE);
        Files.delete(hidden);
      }
      socketKey = keyOf(SOCKET);
    } catch (IOException e) {
      throw new Failure("cannot open " + socket + " to other users", e);
    }
  }

  private void share(Path file, String withGroup, String withAll) throws IOException {
    if (group != null) {
      setGroup(file, group);
    }
    setMode(file, group == null ? withAll : withGroup);
  }

  private static void setGroup(Path file, GroupPrincipal group) throws IOException {
    Files.setAttribute(file, "posix:group", group, LinkOption.NOFOLLOW_LINKS);
  }

  private static void setMode(Path file, String mode) throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
  }

  static FileAttribute<?> mode(String mode) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode));
  }

  /** Whatever the umask, every user has to reach the socket. */
  private static void create(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      create(requireNonNull(folder.getParent()));
      try {
        setMode(Files.createDirectory(folder, mode("rwx------")), "rwxr-xr-x");
      } catch (FileAlreadyExistsException e) {
        if (!Files.isDirectory(folder)) {
          throw e;
        }
      }
    }
  }

  public Path path() {
    return path;
  }

  void requireOurs() throws IOException {
    if (!ours) {
      throw new IOException("the run folder is no longer this daemon's");
    }
  }

  public Path resolve(String name) {
    return path.resolve(name);
  }

  /** Replaces a file in one step, so that a reader sees the old one or the new one, whole. */
  public void publish(String name, byte[] content) throws IOException {
    replace(name, content, true);
  }

  /** As {@link #publish}, for a file that is ours alone. */
  public void store(String name, byte[] content) throws IOException {
    replace(name, content, false);
  }

  /**
   * Writes over a stored file of the same size, which takes no new room in a full folder. One write
   * does it, so that no signal leaves half. Returns whether it could.
   */
  public boolean overwrite(String name, byte[] content) {
    Path file = path.resolve(name);
    if (!ours
        || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        || file.toFile().length() != content.length) {
      return false;
    }
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.write(content);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private void replace(String name, byte[] content, boolean shared) throws IOException {
    requireOurs();
    Path draft = path.resolve("." + name + ".new");
    try {
      // Not through a channel, which the interrupt at shutdown would close in mid-write.
      Files.write(createPrivate(draft), content, LinkOption.NOFOLLOW_LINKS);
      if (shared) {
        share(draft, "rw-r-----", "rw-r--r--");
      }
      Files.move(draft, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Files.deleteIfExists(draft);
      throw e;
    }
  }

  /** Only a file that is made anew is sure to be no link, and to have our mode. */
  static Path createPrivate(Path file) throws IOException {
    try {
      return Files.createFile(file, PRIVATE);
    } catch (FileAlreadyExistsException e) {
      Files.delete(file);
      return Files.createFile(file, PRIVATE);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    if (hasOurSocket()) {
      Files.deleteIfExists(path.resolve(SOCKET));
    }
    if (lock != null) {
      lock.close();
    }
  }
}
