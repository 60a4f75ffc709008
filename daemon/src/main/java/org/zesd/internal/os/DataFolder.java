package org.zesd.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder for what must outlast a reboot. Its files are lines of text, after one with their
 * version. While it cannot be written, they are kept in the run folder.
 */
public final class DataFolder {
  public static final Path SYSTEM = Path.of("/var/lib/zesd");

  private static final String HEADER = "#zesd version=";
  private static final String FALLBACK = ".unsaved";
  private static final Duration RETRY = Duration.ofSeconds(5);

  /** A file without the first line has version 1, and one that is absent version 0. */
  public record Stored(int version, List<String> lines) {}

  private record Trouble(String detail, long retryAt) {}

  private final Path path;
  private final RunFolder run;
  private final Map<String, Trouble> troubles = new ConcurrentSkipListMap<>();
  private @Nullable FileChannel lock;
  private boolean isTrusted;

  /** Files that were looked for while the folder could not be trusted. */
  private final Set<String> unread = ConcurrentHashMap.newKeySet();

  public DataFolder(Path path, RunFolder run) {
    this.path = path.toAbsolutePath().normalize();
    this.run = run;
    try {
      claim();
    } catch (FileAlreadyLocked e) {
      throw new Failure(
          "another zesd is using " + this.path + "; stop it, or choose another --data-dir");
    } catch (IOException e) {
      // The first file that is stored meets it again, and reports it.
    }
  }

  private static final class FileAlreadyLocked extends IOException {
    private static final long serialVersionUID = 1;

    FileAlreadyLocked() {
      super("another zesd is using it");
    }
  }

  public Path path() {
    return path;
  }

  /** For files that are written in place. It fails while the folder is not safe or not ours. */
  public Path claimed() throws IOException {
    claim();
    return path;
  }

  /** An empty file that only we can read, to be renamed to that name. */
  public Path draft(String name) throws IOException {
    return RunFolder.createPrivate(claimed().resolve("." + name + ".new"));
  }

  private boolean isTheRunFolder() {
    return path.equals(run.path());
  }

  private synchronized void claim() throws IOException {
    Path lockFile = path.resolve("data.lock");
    if (isTheRunFolder()) {
      run.requireOurs();
    } else if (lock == null || !Files.exists(lockFile)) {
      release();
      isTrusted = false;
      requireSafeWay();
      if (!Files.isDirectory(path)) {
        Files.createDirectories(path, RunFolder.mode("rwxr-x---"));
      }
      requireSafeWay();
      if (FolderTrust.isWritableByOthers(path.toRealPath())) {
        throw new IOException("other users can write to it");
      }
      isTrusted = true;
      lock =
          FileChannel.open(
              lockFile,
              Set.of(
                  StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS),
              RunFolder.mode("rw-------"));
      if (lock.tryLock() == null) {
        release();
        isTrusted = false;
        throw new FileAlreadyLocked();
      }
    }
  }

  private void requireSafeWay() throws IOException {
    Optional<String> flaw = FolderTrust.flaw(path);
    if (flaw.isPresent()) {
      throw new IOException(flaw.get());
    }
  }

  private void release() throws IOException {
    if (lock != null) {
      lock.close();
      lock = null;
    }
  }

  /** The newest first. The last is where a daemon without a data folder has left the file. */
  private synchronized List<Path> places(String name) {
    Path own = isTrusted ? path.resolve(name) : run.resolve(name);
    return Stream.of(run.resolve(name + FALLBACK), own, run.resolve(name)).distinct().toList();
  }

  private Optional<Path> find(String name) {
    return places(name).stream()
        .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
        .findFirst();
  }

  public Stored read(String name, int newestVersion) throws IOException {
    if (!isTheRunFolder() && !places(name).contains(path.resolve(name))) {
      unread.add(name);
    }
    Optional<Path> file = find(name);
    if (file.isEmpty()) {
      return new Stored(0, List.of());
    }
    List<String> lines = Files.readAllLines(file.get());
    if (lines.isEmpty() || !lines.get(0).startsWith(HEADER)) {
      return new Stored(1, lines);
    }
    String version = lines.get(0).substring(HEADER.length());
    if (!version.matches("[1-9][0-9]{0,3}") || Integer.parseInt(version) > newestVersion) {
      throw new IOException(
          "it has version " + version + ", and this release reads up to " + newestVersion);
    }
    return new Stored(Integer.parseInt(version), lines.subList(1, lines.size()));
  }

  /** Keeps a file that cannot be read from being written over. Returns a clause for the log. */
  public String setAside(String name, IOException cause) {
    Optional<Path> file = find(name);
    File aside = new File(file.orElse(path) + ".unreadable");
    boolean isKept = file.isPresent() && file.get().toFile().renameTo(aside);
    return Text.printable(Text.cause(cause) + (isKept ? "; it is kept as " + aside : ""));
  }

  /** The stored files whose names are a prefix and a number, by that number. */
  public SortedSet<Long> numbered(String prefix) {
    Pattern name =
        Pattern.compile(Pattern.quote(prefix) + "([0-9]{1,18})(" + Pattern.quote(FALLBACK) + ")?");
    return Stream.of(path, run.path())
        .flatMap(folder -> Stream.ofNullable(folder.toFile().list()).flatMap(Stream::of))
        .map(name::matcher)
        .filter(Matcher::matches)
        .map(found -> Long.valueOf(found.group(1)))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /**
   * Whether a file should be stored again though it has not changed: it is not where it belongs.
   */
  public boolean lacks(String name) {
    Trouble trouble = troubles.get(name);
    return trouble != null
        ? Clock.SYSTEM.hasReached(trouble.retryAt)
        : !path.resolve(name).toFile().exists();
  }

  /**
   * Replaces a file in one step that outlasts a power cut. Returns whether either folder has it.
   */
  public boolean store(String name, int version, List<byte[]> lines) {
    try {
      claim();
      if (unread.remove(name) && Files.exists(path.resolve(name))) {
        Files.move(
            path.resolve(name),
            path.resolve(name + ".unread"),
            StandardCopyOption.REPLACE_EXISTING);
      }
      write(path.resolve(name), version, lines);
      places(name).stream()
          .filter(file -> !isStoredAs(file, name))
          .forEach(file -> file.toFile().delete());
      troubles.remove(name);
      return true;
    } catch (IOException e) {
      boolean hasFallenBack = !isTheRunFolder() && fallBack(name, version, lines);
      String detail =
          "cannot write "
              + path.resolve(name)
              + ": "
              + Text.cause(e)
              + "; it will not outlast a "
              + (hasFallenBack ? "reboot" : "restart");
      troubles.put(name, new Trouble(Text.printable(detail), Clock.SYSTEM.after(RETRY)));
      return hasFallenBack;
    }
  }

  /** One folder can have two names. */
  private boolean isStoredAs(Path file, String name) {
    try {
      return Files.isSameFile(file, path.resolve(name));
    } catch (IOException e) {
      return false;
    }
  }

  private boolean fallBack(String name, int version, List<byte[]> lines) {
    try {
      run.requireOurs();
      write(run.resolve(name + FALLBACK), version, lines);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static void write(Path file, int version, List<byte[]> lines) throws IOException {
    Path draft = file.resolveSibling("." + file.getFileName() + ".new");
    try (FileOutputStream stream = new FileOutputStream(RunFolder.createPrivate(draft).toFile());
        FileChannel folder = FileChannel.open(file.resolveSibling("."))) {
      OutputStream out = new BufferedOutputStream(stream);
      out.write((HEADER + version + "\n").getBytes(UTF_8));
      for (byte[] line : lines) {
        out.write(line);
      }
      out.flush();
      stream.getFD().sync();
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      folder.force(true);
    } finally {
      draft.toFile().delete();
    }
  }

  public void delete(String name) {
    places(name).forEach(file -> file.toFile().delete());
    troubles.remove(name);
  }

  public Optional<String> trouble() {
    return troubles.values().stream().map(Trouble::detail).findFirst();
  }
}
