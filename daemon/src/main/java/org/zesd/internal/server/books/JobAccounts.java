package org.zesd.internal.server.books;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.JobUse;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.SnapshotSink;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.os.Clock;
import org.zesd.internal.os.DataFolder;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.report.Report;
import org.zesd.internal.server.energy.TotalsHistory;
import org.zesd.internal.server.jobs.JobFolder;

/**
 * Keeps the books as snapshots come, and saves them. A job's line is stored before the books that
 * lack the job, and logged after them, so a crash at any point leaves it in exactly one place.
 */
public final class JobAccounts implements SnapshotSink, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(JobAccounts.class);

  /** In the run folder: the jobs folder, and then the files in it that the hooks may remove. */
  private static final String CLOSED_JOBS = "closed-jobs";

  /** In the data folder. It is written only at a stop, since the job log has the same reports. */
  private static final String REPORTS = "reports";

  private static final int REPORTS_VERSION = 1;
  private static final int MOST_UNSTORED_BYTES = 4 << 20;
  private static final Duration LONGEST_STOP = Duration.ofSeconds(3);

  /** A job that has lately had its line. */
  public record Ended(@Nullable Long uid, boolean isPod, Report report) {}

  private final RunFolder run;
  private final DataFolder data;
  private final JobFolder folder;
  private final TotalsHistory history;
  private final JobLog log;
  private final long startedNanos = System.nanoTime();

  /** Guarded by itself, which is never held while a file is written. */
  private final Bookkeeper keeper;

  private final Workloads workloads = new Workloads();

  private final List<byte[]> unstored = new ArrayList<>();
  private long lastBatch;
  private boolean isSaved = true;
  private boolean hasPublished;
  private List<String> removable = List.of();
  private volatile Snapshot newest = Snapshot.starting();
  private volatile boolean isCrowded;

  public JobAccounts(
      RunFolder run,
      DataFolder data,
      JobFolder folder,
      Path logFile,
      TotalsHistory history,
      Consumer<Domain> askFor) {
    this.run = run;
    this.data = data;
    this.folder = folder;
    this.history = history;
    this.log = new JobLog(logFile, data);
    rememberClosedFiles();
    Inheritance inheritance = new Inheritance(folder.path());
    Optional<BooksFile.Content> stored = load(data, inheritance);
    Books books =
        stored
            .map(BooksFile.Content::books)
            .orElse(new Books(Machine.BOOT_ID, startedNanos, new ClosedJobs()));
    try {
      books.closed.readReports(data.read(REPORTS, REPORTS_VERSION).lines());
      // After a crash, it would pass an earlier run off as a job's last.
      data.delete(REPORTS);
    } catch (IOException e) {
      LOG.warn("the reports of recent jobs are lost: {}", data.setAside(REPORTS, e));
    }
    keeper = new Bookkeeper(books, Machine.BOOT_ID, inheritance, askFor);
    lastBatch = log.resume(stored.stream().mapToLong(BooksFile.Content::lastBatch).findAny());
  }

  /** So that books which are lost, or in another folder now, give no job a second line. */
  private void rememberClosedFiles() {
    try {
      removable = Files.readAllLines(run.resolve(CLOSED_JOBS)).stream().skip(1).toList();
      folder.takeForClosed(removable);
    } catch (IOException e) {
      // The books know them too.
    }
  }

  private static Optional<BooksFile.Content> load(DataFolder data, Inheritance inheritance) {
    try {
      DataFolder.Stored stored = data.read(BooksFile.NAME, BooksFile.VERSION);
      if (stored.version() == BooksFile.VERSION) {
        return Optional.of(BooksFile.read(stored.lines()));
      }
      for (String line : stored.lines()) {
        inheritance.add(line);
      }
    } catch (IOException e) {
      LOG.warn("what running jobs have used so far is lost: {}", data.setAside(BooksFile.NAME, e));
    }
    return Optional.empty();
  }

  private Meters meters(Snapshot snapshot) {
    return new Meters(snapshot, history, workloads, startedNanos);
  }

  @Override
  public synchronized void accept(Snapshot snapshot) {
    boolean mayClose = unstored.stream().mapToLong(line -> line.length).sum() < MOST_UNSTORED_BYTES;
    Bookkeeper.Step step;
    synchronized (keeper) {
      step = keeper.advance(meters(snapshot), mayClose);
      isCrowded = keeper.books().jobs.values().stream().anyMatch(job -> !job.hasMarks);
    }
    step.lines().forEach(line -> unstored.add(line.toJson()));
    if (step.hasChanged() || !isSaved || data.lacks(BooksFile.NAME)) {
      isSaved = save();
    }
    if (isSaved && snapshot.listedNanos().getOrDefault(Job.Origin.FOLDER, 0L) > 0) {
      publishRemovable();
    }
    newest = snapshot;
  }

  private boolean save() {
    long batch = lastBatch + (unstored.isEmpty() ? 0 : 1);
    if (batch > lastBatch && !log.store(batch, unstored)) {
      return false;
    }
    List<byte[]> lines;
    synchronized (keeper) {
      lines = BooksFile.write(keeper.books(), batch);
    }
    boolean isStored = data.store(BooksFile.NAME, BooksFile.VERSION, lines);
    if (isStored && batch > lastBatch) {
      log.release(batch);
      lastBatch = batch;
      unstored.clear();
    }
    return isStored;
  }

  /** The service may not write to the jobs folder, which is root's. */
  private void publishRemovable() {
    List<String> names;
    synchronized (keeper) {
      names = folder.close(keeper.books().closed::has);
    }
    if (!names.equals(removable) || !run.resolve(CLOSED_JOBS).toFile().exists() || !hasPublished) {
      try {
        run.publish(CLOSED_JOBS, (folder.path() + "\n" + String.join("\n", names)).getBytes(UTF_8));
        removable = names;
        hasPublished = true;
      } catch (IOException e) {
        // The files stay until there is room, and the ledger beside it reports the problem.
      }
    }
  }

  public List<Problem> problems() {
    return Stream.of(
            log.problem(),
            data.trouble().map(detail -> Problem.of(ProblemCode.DATA_NOT_SAVED, detail)),
            Optional.of(
                    Problem.of(
                        ProblemCode.TOO_MANY_JOBS,
                        "jobs hold so many devices that some get no peaks, means or errors"))
                .filter(any -> isCrowded))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Whether {@link #soFar} has a report of this running job. */
  public boolean isMarked(Job job, Snapshot snapshot) {
    synchronized (keeper) {
      return keeper.isMarked(job.key(), meters(snapshot));
    }
  }

  public Optional<Report> soFar(Job job, Snapshot snapshot, long nanos) {
    synchronized (keeper) {
      return keeper.soFar(job.key(), meters(snapshot), nanos);
    }
  }

  public List<JobUse> uses(Snapshot snapshot) {
    synchronized (keeper) {
      return keeper.uses(meters(snapshot));
    }
  }

  /** Whether a run of that job is yet to get its line. */
  public boolean isOpen(String id, Optional<String> ofRun) {
    synchronized (keeper) {
      return keeper.books().jobs.values().stream()
          .anyMatch(job -> job.id.equals(id) && ofRun.map(job.run::equals).orElse(true));
    }
  }

  public List<Ended> ended() {
    synchronized (keeper) {
      return keeper.books().closed.reports();
    }
  }

  public Optional<Ended> ended(String id, Optional<String> ofRun) {
    synchronized (keeper) {
      return keeper.books().closed.find(id, ofRun);
    }
  }

  /**
   * Takes in the ends of the last moments, while the sampler still runs, and books what is left.
   */
  @Override
  public void close() {
    long now = System.nanoTime();
    long deadline = Clock.SYSTEM.after(LONGEST_STOP);
    waitUntil(deadline, () -> hasSettled(now));
    synchronized (this) {
      if (newest.ready()) {
        synchronized (keeper) {
          keeper.bookToASample(meters(newest), 0);
        }
        isSaved = save();
        saveReports();
      }
    }
    waitUntil(deadline, () -> log.isWritten() || log.problem().isPresent());
  }

  private void saveReports() {
    List<byte[]> lines;
    synchronized (keeper) {
      lines = keeper.books().closed.writeReports();
    }
    if (!lines.isEmpty()) {
      data.store(REPORTS, REPORTS_VERSION, lines);
    }
  }

  private boolean hasSettled(long nanos) {
    Snapshot seen = newest;
    synchronized (keeper) {
      Collection<JobRecord> jobs = keeper.books().jobs.values();
      return jobs.isEmpty()
          || (seen.listedNanos().getOrDefault(Job.Origin.FOLDER, 0L) > nanos
              && jobs.stream().allMatch(job -> job.endNanos == null));
    }
  }

  private static void waitUntil(long deadline, BooleanSupplier condition) {
    while (!condition.getAsBoolean() && !Clock.SYSTEM.hasReached(deadline)) {
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }
}
