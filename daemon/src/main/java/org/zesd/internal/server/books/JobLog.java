package org.zesd.internal.server.books;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.os.Clock;
import org.zesd.internal.os.DataFolder;
import org.zesd.internal.os.Mailbox;
import org.zesd.internal.os.Text;

/**
 * The job log, and the lines that wait for it in numbered files of the data folder. It is written
 * on a thread of its own, since its file system may hang.
 */
final class JobLog {
  private static final Logger LOG = LoggerFactory.getLogger(JobLog.class);
  private static final String PREFIX = "waiting.";
  private static final int VERSION = 1;
  private static final Duration HANG = Duration.ofSeconds(5);
  private static final Duration RETRY = Duration.ofSeconds(1);

  private final Path path;
  private final DataFolder folder;
  private final NavigableSet<Long> batches = new ConcurrentSkipListSet<>();
  private final Mailbox<Boolean> work = new Mailbox<>("job-log", 1, any -> writeAll());
  private volatile @Nullable String failure;
  private volatile @Nullable Long overdueAt;

  /** A restart or a failure may have come after a batch was written. */
  private boolean mayBeThere = true;

  JobLog(Path path, DataFolder folder) {
    this.path = path;
    this.folder = folder;
  }

  /**
   * Takes up the batches that wait, and returns the number of the last. One that is newer than the
   * books is dropped, since they still have its jobs.
   */
  long resume(OptionalLong lastOfTheBooks) {
    SortedSet<Long> found = folder.numbered(PREFIX);
    long last = lastOfTheBooks.orElse(found.isEmpty() ? 0 : found.last());
    found.tailSet(last + 1).forEach(batch -> folder.delete(PREFIX + batch));
    found.headSet(last + 1).forEach(this::release);
    return last;
  }

  boolean store(long batch, List<byte[]> lines) {
    return folder.store(PREFIX + batch, VERSION, lines);
  }

  /** Has a stored batch written, now that the books without its jobs are saved. */
  void release(long batch) {
    batches.add(batch);
    work.offer(true);
  }

  boolean isWritten() {
    return batches.isEmpty();
  }

  private void writeAll() {
    while (!batches.isEmpty()) {
      long batch = batches.first();
      overdueAt = Clock.SYSTEM.after(HANG);
      try {
        LogFile.append(path, linesOf(batch), mayBeThere);
        folder.delete(PREFIX + batch);
        batches.remove(batch);
        failure = null;
      } catch (IOException e) {
        failure = "cannot write " + path + ": " + Text.cause(e);
        LockSupport.parkNanos(RETRY.toNanos());
      }
      mayBeThere = failure != null;
      overdueAt = null;
    }
  }

  private List<String> linesOf(long batch) {
    try {
      return folder.read(PREFIX + batch, VERSION).lines();
    } catch (IOException e) {
      LOG.warn("lines of the job log are lost: {}", folder.setAside(PREFIX + batch, e));
      return List.of();
    }
  }

  Optional<Problem> problem() {
    Long deadline = overdueAt;
    String cause =
        deadline != null && Clock.SYSTEM.hasReached(deadline) ? path + " does not answer" : failure;
    return Optional.ofNullable(cause)
        .map(
            what ->
                Problem.of(
                    ProblemCode.JOB_LOG_FAILED,
                    Text.printable(what + "; its lines wait in " + folder.path())));
  }
}
