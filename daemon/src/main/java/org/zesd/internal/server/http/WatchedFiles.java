package org.zesd.internal.server.http;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Text;

/** A value that follows its files. They are looked at on use, so an idle daemon does not wake. */
final class WatchedFiles<T> implements Supplier<T> {
  private static final Logger LOG = LoggerFactory.getLogger(WatchedFiles.class);
  private static final long PAUSE_NANOS = Duration.ofSeconds(1).toNanos();

  private final String name;
  private final List<Path> files;
  private final Supplier<T> read;
  private final Lock looking = new ReentrantLock();
  private List<Object> seen;
  private long lookedAt = System.nanoTime();
  private volatile T value;

  WatchedFiles(String name, List<Path> files, Supplier<T> read) {
    this.name = name;
    this.files = files;
    this.read = read;
    this.seen = versions(files);
    this.value = read.get();
  }

  @Override
  public T get() {
    // A file system that hangs costs one thread, and the others go on with the old value.
    if (looking.tryLock()) {
      try {
        if (System.nanoTime() - lookedAt > PAUSE_NANOS) {
          lookedAt = System.nanoTime();
          reloadIfChanged();
        }
      } finally {
        looking.unlock();
      }
    }
    return value;
  }

  private void reloadIfChanged() {
    List<Object> now = versions(files);
    if (!now.equals(seen)) {
      seen = now;
      try {
        value = read.get();
        LOG.info("reloaded the {}", name);
      } catch (Failure e) {
        LOG.warn("keeping the old {}: {}", name, Text.printable(e.getMessage()));
      }
    }
  }

  private static List<Object> versions(List<Path> files) {
    return files.stream().map(WatchedFiles::version).toList();
  }

  private static Object version(Path file) {
    try {
      return Files.readAttributes(file, "unix:ino,ctime,size");
    } catch (IOException e) {
      return "missing";
    }
  }
}
