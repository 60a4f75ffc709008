package org.zesd.internal.server.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.SnapshotSink;
import org.zesd.internal.model.Target;
import org.zesd.internal.os.ClockPair;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.Text;
import org.zesd.internal.report.CountedDevices;
import org.zesd.internal.report.Labels;
import org.zesd.internal.report.Mark;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.Source;
import org.zesd.internal.server.energy.Marks;
import org.zesd.internal.server.energy.Reports;
import org.zesd.internal.server.energy.SampleWait;
import org.zesd.internal.server.energy.TotalsHistory;

/**
 * Keeps a mark of each job's start, and the report of each that has ended until the epilog has
 * fetched it. Both outlast a restart, in a file of the run folder with a key and a document on each
 * line.
 */
public final class JobAccounts implements SnapshotSink {
  private static final Logger LOG = LoggerFactory.getLogger(JobAccounts.class);
  private static final String FILE = "jobs";

  /** A job can drop out of one listing, and a source can be slow to answer after a start. */
  private static final long GRACE_NANOS = Duration.ofMinutes(1).toNanos();

  private final RunFolder folder;
  private final TotalsHistory history;
  private final Runnable askForErrors;
  private final Map<String, Mark> marks = new ConcurrentHashMap<>();
  private final Map<String, Report> finalReports = new ConcurrentHashMap<>();
  private final Map<String, Long> goneSince = new HashMap<>();
  private boolean unsaved;
  private volatile SnapshotSink follower = snapshot -> {};

  public JobAccounts(RunFolder folder, TotalsHistory history, Runnable askForErrors) {
    this.folder = folder;
    this.history = history;
    this.askForErrors = askForErrors;
    load();
  }

  /** For requests that wait until a job is settled. */
  public void afterEachSnapshot(SnapshotSink sink) {
    follower = sink;
  }

  /** Whether the job's mark has been taken or, if it has ended, its report made. */
  public boolean isSettled(Job job) {
    return finalReports.containsKey(job.key()) || (job.isRunning() && marks.containsKey(job.key()));
  }

  @Override
  public void accept(Snapshot snapshot) {
    try {
      advance(snapshot);
    } finally {
      follower.accept(snapshot);
    }
  }

  private void advance(Snapshot snapshot) {
    for (Job job : snapshot.jobs()) {
      if (!isSettled(job)) {
        settle(job, snapshot);
      }
    }
    forgetThoseGone(snapshot);
    if (unsaved) {
      save();
    }
  }

  private void settle(Job job, Snapshot snapshot) {
    List<Target> targets = job.targets(snapshot);
    Mark mark = marks.get(job.key());
    if (mark == null
        && new SampleWait(snapshot, job.startNanos()).isOverForReport(targets, askForErrors)) {
      Instant wall = ClockPair.now().wallAt(job.startNanos());
      mark = new Marks(snapshot, history).at(job.startNanos(), wall, targets, List.of());
      marks.put(job.key(), mark);
      unsaved = true;
    }
    Long end = job.endNanos();
    if (mark != null
        && end != null
        && new SampleWait(snapshot, end)
            .isOverForReport(Reports.targets(mark, snapshot), askForErrors)) {
      finalReports.put(job.key(), report(job, mark, snapshot, end));
      marks.remove(job.key());
      unsaved = true;
    }
  }

  /** The job's report up to a time, or to its end. Empty until its start has been sampled. */
  public Optional<Report> report(Job job, Snapshot snapshot, long nanos) {
    Optional<Mark> mark = Optional.ofNullable(marks.get(job.key())).filter(own -> job.isRunning());
    return mark.map(start -> report(job, start, snapshot, Math.max(nanos, start.nanos())))
        .or(() -> Optional.ofNullable(finalReports.get(job.key())));
  }

  private Report report(Job job, Mark mark, Snapshot snapshot, long end) {
    List<String> faults = new ArrayList<>(job.faults());
    CountedDevices marked = new CountedDevices();
    mark.totals().forEach(total -> marked.add(total.source()));
    job.targets(snapshot).stream()
        .filter(target -> !marked.overlaps(Source.of(target)))
        .forEach(late -> faults.add(late.id() + " came up after the job's start"));
    return new Reports(snapshot, history).since(mark, end, Labels.of(job)).withReasons(faults);
  }

  private void forgetThoseGone(Snapshot snapshot) {
    Set<String> gone = new HashSet<>(marks.keySet());
    gone.addAll(finalReports.keySet());
    snapshot.jobs().forEach(job -> gone.remove(job.key()));
    goneSince.keySet().retainAll(gone);
    // A source that cannot be read says nothing of whether a running job is still there.
    boolean inDoubt =
        snapshot.problem(ProblemCode.BAD_JOB_FILE).isPresent() && snapshot.jobs().isEmpty();
    for (String key : gone) {
      long since = goneSince.computeIfAbsent(key, same -> snapshot.nanos());
      if (snapshot.nanos() - since > GRACE_NANOS && !inDoubt) {
        marks.remove(key);
        finalReports.remove(key);
        unsaved = true;
      }
    }
  }

  private void save() {
    StringBuilder lines = new StringBuilder();
    marks.forEach(
        (key, mark) -> lines.append("mark\t" + key + "\t" + new String(mark.toJson(), UTF_8)));
    finalReports.forEach(
        (key, report) -> lines.append("bill\t" + key + "\t" + new String(report.toJson(), UTF_8)));
    try {
      folder.store(FILE, lines.toString().getBytes(UTF_8));
      unsaved = false;
    } catch (IOException e) {
      // It is tried again at each sample, and the ledger beside it reports the problem.
    }
  }

  private void load() {
    try {
      for (String line : folder.storedText(FILE).lines().toList()) {
        String[] parts = line.split("\t", 3);
        byte[] document = parts[parts.length - 1].getBytes(UTF_8);
        if (parts.length == 3 && parts[0].equals("mark")) {
          marks.put(parts[1], Mark.parse(document));
        } else if (parts.length == 3) {
          finalReports.put(parts[1], Report.parse(document));
        }
      }
    } catch (IOException e) {
      LOG.warn("the starts of running jobs are lost: {}", Text.printable(Text.cause(e)));
    }
  }
}
