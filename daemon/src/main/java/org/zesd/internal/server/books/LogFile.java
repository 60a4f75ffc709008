package org.zesd.internal.server.books;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.zesd.internal.os.User;

/** Appends to a log that other nodes may share, and that may be rotated at any time. */
final class LogFile {
  private static final int TAIL_BYTES = 1 << 20;
  private static final int TRIES_FOR_THE_LOCK = 100;
  private static final long PAUSE_NANOS = Duration.ofMillis(20).toNanos();

  private LogFile() {}

  /** {@code mayBeThere} has it leave out the lines with which an earlier attempt got through. */
  static void append(Path path, List<String> lines, boolean mayBeThere) throws IOException {
    boolean isNew = !Files.exists(path);
    try (FileChannel out =
        FileChannel.open(
            path,
            Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.APPEND),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-r-----")))) {
      if (!Files.isRegularFile(path)) {
        write(out, "", lines.stream());
        return;
      }
      keepFromOthers(path, isNew);
      // Closing either channel gives up the lock.
      try (FileChannel in = FileChannel.open(path)) {
        boolean isLocked = lock(out);
        long size = out.size();
        String tail =
            tail(
                in,
                size,
                mayBeThere ? TAIL_BYTES + lines.stream().mapToInt(String::length).sum() : 1);
        Set<String> there = tail.lines().collect(Collectors.toSet());
        try {
          // A line that a crash has cut must not take the next one with it.
          write(
              out,
              tail.isEmpty() || tail.endsWith("\n") ? "" : "\n",
              lines.stream().filter(line -> !there.contains(line)));
          out.force(false);
        } catch (IOException e) {
          if (isLocked) {
            out.truncate(size);
          }
          throw e;
        }
      }
    }
  }

  /** The log names users. The umask may have left out the group, and 0.1.0 let in everybody. */
  private static void keepFromOthers(Path path, boolean isNew) throws IOException {
    Set<PosixFilePermission> mode = Files.getPosixFilePermissions(path);
    boolean differs = mode.removeAll(PosixFilePermissions.fromString("------rwx"));
    differs |= isNew && mode.add(PosixFilePermission.GROUP_READ);
    if (differs && User.owns(path.toRealPath())) {
      Files.setPosixFilePermissions(path, mode);
    }
  }

  /** Any reader can hold a lock, and some file systems have none, so it goes on without. */
  private static boolean lock(FileChannel out) {
    try {
      for (int tries = 0; tries < TRIES_FOR_THE_LOCK; tries++) {
        if (out.tryLock() != null) {
          return true;
        }
        LockSupport.parkNanos(PAUSE_NANOS);
      }
      return false;
    } catch (IOException e) {
      return false;
    }
  }

  private static String tail(FileChannel in, long size, int bytes) throws IOException {
    return new String(
        Channels.newInputStream(in.position(Math.max(0, size - bytes))).readNBytes(bytes), UTF_8);
  }

  /** Each line in one write, which no other writer's can split. */
  private static void write(FileChannel out, String first, Stream<String> lines)
      throws IOException {
    OutputStream stream = Channels.newOutputStream(out);
    stream.write(first.getBytes(UTF_8));
    for (String line : lines.toList()) {
      stream.write((line + "\n").getBytes(UTF_8));
    }
  }
}
