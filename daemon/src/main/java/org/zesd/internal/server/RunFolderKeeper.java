package org.zesd.internal.server;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.Threads;

/** Restores what is removed from the run folder, as by a cleaner of temporary files. */
final class RunFolderKeeper {
  private static final Duration PERIOD = Duration.ofSeconds(1);

  private volatile @Nullable Problem trouble;

  void start(RunFolder folder, Consumer<Path> bind) {
    Threads.start("run-folder", () -> keep(folder, bind));
  }

  private void keep(RunFolder folder, Consumer<Path> bind) {
    while (true) {
      LockSupport.parkNanos(PERIOD.toNanos());
      try {
        folder.restore(bind);
        trouble = null;
      } catch (Failure e) {
        trouble = Problem.of(ProblemCode.RUN_FOLDER_LOST, String.valueOf(e.getMessage()));
      }
    }
  }

  List<Problem> problems() {
    Problem known = trouble;
    return known == null ? List.of() : List.of(known);
  }
}
