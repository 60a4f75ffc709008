package org.zesd.internal.server.books;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Target;
import org.zesd.internal.report.Mark;
import org.zesd.internal.report.MarkedTotal;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.Source;

/** Brings the books into line with the jobs that the sources list in one snapshot. */
final class Roll {
  private static final String NO_EPILOG = "its epilog never ran, so its end is unknown";

  /** For a file that was moved by mistake to come back, or for its epilog to come. */
  private static final long GRACE_NANOS = Duration.ofSeconds(30).toNanos();

  private final Books books;
  private final Meters meters;
  private final Inheritance inheritance;
  private final List<Report> lines;
  private boolean hasChanged;

  /** It adds to {@code lines} those of the jobs that need no record. */
  Roll(Books books, Meters meters, Inheritance inheritance, List<Report> lines) {
    this.books = books;
    this.meters = meters;
    this.inheritance = inheritance;
    this.lines = lines;
  }

  /** Returns whether there is something new to save. */
  boolean call(boolean mayClose) {
    Set<String> listed = new HashSet<>();
    List<Job> newcomers = new ArrayList<>();
    for (Job job : meters.snapshot.jobs()) {
      JobRecord known = books.jobs.get(job.key());
      if (known != null && job.kind() != Job.Kind.EARLIER_BOOT) {
        listed.add(job.key());
        follow(known, job);
      } else if (known == null && (job.isRunning() || !books.closed.has(job.key()))) {
        newcomers.add(job);
      }
    }
    books.jobs.values().stream()
        .filter(job -> job.endNanos == null && !listed.contains(job.key()))
        .forEach(this::miss);
    // A second epilog is known by the first, so it comes last.
    newcomers.sort(
        Comparator.comparing((Job job) -> job.kind() == Job.Kind.UNANNOUNCED)
            .thenComparing(Job::startNanos));
    for (Job job : newcomers) {
      if (job.isRunning() || (mayClose && books.hasRoomForAnEndedJob())) {
        admit(job);
      }
    }
    return hasChanged;
  }

  private void admit(Job job) {
    Optional<Report> inherited = inheritance.takeReport(job);
    if (inherited.isPresent()) {
      closeAtOnce(job, inherited);
    } else if (job.kind() != Job.Kind.UNANNOUNCED && job.kind() != Job.Kind.EARLIER_BOOT) {
      open(job);
    } else if (job.kind() == Job.Kind.UNANNOUNCED && hasAnotherRun(job)) {
      endOneWithoutAFile(job);
      closeAtOnce(job, Optional.empty());
    } else if (!job.namesUnknownDevices() || !meters.isStarting()) {
      String reason =
          job.kind() == Job.Kind.UNANNOUNCED
              ? "the prolog left no mark"
              : "the node has rebooted since the start";
      closeAtOnce(job, Optional.of(books.bills(meters).unmeasured(job, reason)));
    }
  }

  private boolean hasAnotherRun(Job job) {
    return books.closed.hasAnyRunOf(job.id())
        || books.jobs.values().stream().anyMatch(other -> other.id.equals(job.id()));
  }

  private void endOneWithoutAFile(Job epilog) {
    books.jobs.values().stream()
        .filter(
            job ->
                job.id.equals(epilog.id()) && job.endNanos == null && job.firstListingWithout != 0)
        .forEach(
            job -> job.end(JobRecord.Ending.SEEN, requireNonNull(epilog.endNanos()), List.of()));
  }

  private void closeAtOnce(Job job, Optional<Report> line) {
    books.closed.add(job.key());
    line.ifPresent(lines::add);
    line.ifPresent(
        report ->
            books.closed.keep(
                job.run(),
                new JobAccounts.Ended(job.owner().uid(), job.kind() == Job.Kind.POD, report)));
    hasChanged = true;
  }

  private void open(Job job) {
    Optional<Mark> mark =
        inheritance
            .takeMark(job)
            .filter(
                old ->
                    old.bootId().equals(books.bootId)
                        && old.simulated() == meters.snapshot.probe().simulated());
    // One that was taken for gone has had a line, and gets another for the rest.
    boolean hasReturned = books.closed.forget(job.key());
    long start =
        hasReturned ? meters.snapshot.nanos() : mark.map(Mark::nanos).orElse(job.startNanos());
    String startedAt =
        mark.map(Mark::at).orElseGet(() -> JsonWriter.time(meters.snapshot.wallAt(start)));
    JobRecord record =
        new JobRecord(job.id(), job.run(), job.kind(), job.owner(), start, startedAt);
    record.hasMarks = books.hasRoomForMarks(job.holdings().size());
    books.open(record);
    mark.ifPresent(old -> inherit(record, old));
    follow(record, job);
  }

  private void inherit(JobRecord job, Mark mark) {
    job.isInherited = true;
    job.resolutionSeconds = mark.resolutionSeconds();
    for (MarkedTotal total : mark.totals()) {
      books.hold(job, total.source(), meters).ifPresent(holder -> holder.first = total);
      job.confirmedNanos =
          Math.max(
              job.confirmedNanos,
              meters.lastSampleOfTheDaemonBefore(total.source().card()).orElse(0));
    }
  }

  private void follow(JobRecord record, Job job) {
    record.firstListingWithout = 0;
    if (job.isRunning()) {
      record.confirmedNanos =
          Math.max(record.confirmedNanos, meters.listedNanos(job.kind().origin()));
    }
    boolean wasGivenUp = record.endNanos != null && job.isRunning();
    if (job.equals(record.lastListed) || wasGivenUp) {
      return;
    }
    record.lastListed = job;
    record.faults = job.faults();
    for (Target target : job.targets(meters.snapshot)) {
      books.hold(record, Source.of(target), meters);
    }
    Long end = job.endNanos();
    if (end != null && job.kind() == Job.Kind.ABANDONED) {
      record.end(JobRecord.Ending.OVERSTAYED, end, List.of(NO_EPILOG));
    } else if (end != null) {
      record.end(JobRecord.Ending.SEEN, end, List.of());
    }
    hasChanged = true;
  }

  /** One listing can miss a file that is being renamed, so it takes two. */
  private void miss(JobRecord job) {
    long listing = meters.listedNanos(job.kind.origin());
    boolean isHooked = job.kind == Job.Kind.HOOKED;
    if (listing > job.confirmedNanos && job.firstListingWithout == 0) {
      job.firstListingWithout = listing;
    } else if (listing > job.firstListingWithout + (isHooked ? GRACE_NANOS : 0)
        && job.firstListingWithout != 0) {
      String absent = job.kind == Job.Kind.POD ? "zesd or the kubelet" : "zesd";
      job.end(
          isHooked ? JobRecord.Ending.OVERSTAYED : JobRecord.Ending.UNSEEN,
          isHooked ? job.confirmedNanos : job.firstListingWithout,
          List.of(
              isHooked
                  ? NO_EPILOG
                  : "it ended while " + absent + " was away, so its end is unknown"));
      hasChanged = true;
    }
  }
}
