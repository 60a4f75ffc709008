package org.zesd.internal.server.books;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Target;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.Source;

/** The open jobs of one boot, and the cards that they hold. It does no I/O, and has no thread. */
final class Books {
  /** How many holders keep a mark, which bounds the heap. */
  private static final int MOST_MARKED = 4096;

  /** Beyond this, jobs that have already ended wait in their folder. */
  private static final int MOST_HELD = 16_384;

  final String bootId;
  final long openedNanos;
  final Map<String, JobRecord> jobs = new LinkedHashMap<>();
  final Map<String, CardBook> cards = new TreeMap<>();
  final ClosedJobs closed;

  /** Null until there has been a device. */
  @Nullable Boolean simulated;

  private int held;
  private int marked;

  Books(String bootId, long openedNanos, ClosedJobs closed) {
    this.bootId = bootId;
    this.openedNanos = openedNanos;
    this.closed = closed;
  }

  boolean hasRoomForAnEndedJob() {
    return held < MOST_HELD;
  }

  boolean hasRoomForMarks(int more) {
    return marked + more <= MOST_MARKED;
  }

  CardBook card(String key) {
    return cards.computeIfAbsent(key, card -> new CardBook(card, openedNanos));
  }

  void open(JobRecord job) {
    jobs.put(job.key(), job);
    job.holders.forEach(this::enter);
  }

  /** Does nothing if the job holds any of that device already. */
  Optional<Holder> hold(JobRecord job, Source source, Meters meters) {
    if (job.holders.stream()
        .anyMatch(
            other ->
                other.source.card().equals(source.card())
                    && (other.source.tileBits() & source.tileBits()) != 0)) {
      return Optional.empty();
    }
    Optional<Target> target = meters.find(source);
    String card =
        target
            .flatMap(own -> meters.snapshot.cardOf(own.device()))
            .map(whole -> whole.identity().key())
            .orElse(source.card());
    Holder holder =
        new Holder(
            job,
            source,
            card,
            Math.max(job.startNanos, card(card).bookedNanos()),
            target.filter(Bills::needsNoCounter).isPresent());
    long late = holder.fromNanos - job.startNanos;
    holder.tally =
        late > 0 ? holder.tally.missing(late <= CardBook.LATE_NOTICE_NANOS) : holder.tally;
    job.holders.add(holder);
    enter(holder);
    return Optional.of(holder);
  }

  private void enter(Holder holder) {
    card(holder.card).holders.add(holder);
    held++;
    marked += holder.job.hasMarks ? 1 : 0;
  }

  Bills bills(Meters meters) {
    return new Bills(
        meters,
        Objects.requireNonNullElse(simulated, meters.snapshot.probe().simulated()),
        openedNanos);
  }

  /** Drops the record of a job that has ended, and returns its line if it has held anything. */
  Optional<Report> close(JobRecord job, Meters meters) {
    Report report = bills(meters).last(job);
    jobs.remove(job.key());
    job.holders.forEach(holder -> card(holder.card).holders.remove(holder));
    held -= job.holders.size();
    marked -= job.hasMarks ? job.holders.size() : 0;
    closed.add(job.key());
    closed.keep(job.run, new JobAccounts.Ended(job.owner.uid(), job.kind == Job.Kind.POD, report));
    return Optional.of(report).filter(any -> !job.holders.isEmpty() || !job.faults.isEmpty());
  }

  /** Ends every job with what has been booked to it, since its totals have gone. */
  List<Report> closeAll(Meters meters, String reason) {
    Meters none = meters.withoutDevices();
    for (JobRecord job : jobs.values()) {
      boolean hasOverstayed = job.ending == JobRecord.Ending.OVERSTAYED;
      job.confirmedNanos = job.knownUntil();
      job.end(
          hasOverstayed ? job.ending : JobRecord.Ending.UNSEEN, job.knownUntil(), List.of(reason));
    }
    cards.values().forEach(card -> card.bookTheRest(none));
    return List.copyOf(jobs.values()).stream().flatMap(job -> close(job, none).stream()).toList();
  }
}
