package org.zesd.internal.server;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.zesd.internal.os.Folders;
import org.zesd.internal.os.Threads;
import org.zesd.internal.server.rest.Callers;

/** Ends a private daemon after its last caller, and clears away what its forerunners left. */
final class PrivateLife {
  private static final Duration PERIOD = Duration.ofSeconds(1);

  private static final Duration KEPT = Duration.ofHours(1);

  /** A folder's ledger lets a later daemon report on a mark. */
  private static final Duration KEPT_WITH_MARKS = Duration.ofDays(30);

  private PrivateLife() {}

  static Callers begin(Path runFolder) {
    Callers callers = new Callers(System::nanoTime);
    Threads.start(
        "callers",
        () -> {
          Stream.ofNullable(runFolder.resolveSibling("").toFile().listFiles())
              .flatMap(Stream::of)
              .filter(folder -> folder.getName().matches("private-\\p{XDigit}{16}"))
              .filter(PrivateLife::isAbandoned)
              .forEach(folder -> Folders.remove(folder.toPath()));
          while (!callers.haveAllGone()) {
            runFolder.toFile().setLastModified(System.currentTimeMillis());
            LockSupport.parkNanos(PERIOD.toNanos());
          }
          System.exit(0);
        });
    return callers;
  }

  private static boolean isAbandoned(File folder) {
    Duration kept = new File(folder, "has-marks").exists() ? KEPT_WITH_MARKS : KEPT;
    return System.currentTimeMillis() - folder.lastModified() > kept.toMillis();
  }
}
