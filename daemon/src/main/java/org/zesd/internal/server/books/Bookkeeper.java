package org.zesd.internal.server.books;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.JobUse;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.report.Report;
import org.zesd.internal.server.energy.SampleWait;

/** Moves the books on with each snapshot. It does no I/O, and has no thread. */
final class Bookkeeper {
  /** A young job is booked more often, so that a power cut leaves something of it. */
  private static final long SHORTEST_PERIOD_NANOS = Duration.ofSeconds(2).toNanos();

  /** With the time that a job source lags, a power cut loses under a minute. */
  private static final long LONGEST_PERIOD_NANOS = Duration.ofSeconds(50).toNanos();

  /** A source that lags behind by more than this leaves a running job in doubt. */
  private static final long DOUBT_NANOS = Duration.ofSeconds(10).toNanos();

  /** It bounds the lines that one snapshot makes. */
  private static final int MOST_DEVICES_CLOSED_AT_ONCE = 4096;

  /** The lines of the jobs that were closed, and whether the books should be saved. */
  record Step(List<Report> lines, boolean hasChanged) {}

  private final String bootId;
  private final Inheritance inheritance;
  private final Consumer<Domain> askFor;
  private final Runnable askForErrors;
  private Books books;
  private long lastBookedNanos;
  private int deviceCount;
  private long devicesChangedNanos;

  Bookkeeper(Books books, String bootId, Inheritance inheritance, Consumer<Domain> askFor) {
    this.books = books;
    this.bootId = bootId;
    this.inheritance = inheritance;
    this.askFor = askFor;
    this.askForErrors = () -> askFor.accept(Domain.RAS);
  }

  Books books() {
    return books;
  }

  /** {@code mayClose} is false while there is no room for more lines. */
  Step advance(Meters meters, boolean mayClose) {
    List<Report> lines = new ArrayList<>();
    boolean hasChanged = beginAnewIfNeedBe(meters, lines);
    hasChanged |= new Roll(books, meters, inheritance, lines).call(mayClose);
    noteWork(meters);
    for (JobRecord job : books.jobs.values()) {
      hasChanged |= mark(job, meters);
    }
    if (mayLackHolders(meters)) {
      return new Step(lines, hasChanged);
    }
    for (CardBook card : books.cards.values()) {
      hasChanged |= card.bookChanges(meters);
    }
    hasChanged |= mayClose && closeThoseBooked(meters, lines);
    if (isTimeToBook(meters.snapshot.nanos())) {
      bookToASample(meters, CardBook.LATE_NOTICE_NANOS);
      hasChanged = true;
    }

    return new Step(lines, hasChanged);
  }

  private void noteWork(Meters meters) {
    if (books.jobs.isEmpty()) {
      meters.workloads.clear();
    }
    meters.workloads.add(
        meters.snapshot,
        (job, device) ->
            Optional.ofNullable(books.jobs.get(job.key()))
                .ifPresent(own -> own.strayedTo.add(device)));
    if (books.cards.values().stream()
        .anyMatch(card -> card.wantsProcesses(meters.snapshot.nanos()))) {
      askFor.accept(Domain.PROCESSES);
    }
  }

  List<JobUse> uses(Meters meters) {
    List<JobUse> uses = new ArrayList<>();
    for (CardBook card :
        books.cards.values().stream().filter(each -> !each.holders.isEmpty()).toList()) {
      Stretch now = card.lastMoment(meters);
      for (Holder holder : now.holders) {
        Job job = holder.job.lastListed;
        meters
            .find(holder.source)
            .filter(any -> job != null)
            .ifPresent(target -> uses.add(now.useOf(holder, requireNonNull(job), target)));
      }
    }
    return uses;
  }

  /** A listing that is older than a card's arrival cannot name that card. */
  private boolean mayLackHolders(Meters meters) {
    if (deviceCount != meters.snapshot.devices().size()) {
      deviceCount = meters.snapshot.devices().size();
      devicesChangedNanos = meters.snapshot.nanos();
    }
    return meters.isStarting()
        && meters.listedNanos(Job.Origin.FOLDER) <= devicesChangedNanos
        && meters.snapshot.jobs().stream().anyMatch(Job::namesUnknownDevices);
  }

  void bookToASample(Meters meters, long margin) {
    lastBookedNanos = meters.snapshot.nanos();
    books.cards.values().forEach(card -> card.bookToASample(meters, margin));
  }

  private boolean isTimeToBook(long now) {
    long period = Long.MAX_VALUE;
    for (JobRecord job : books.jobs.values()) {
      period = Math.min(period, Math.min((now - job.startNanos) / 2, LONGEST_PERIOD_NANOS));
    }
    return now - lastBookedNanos >= Math.max(period, SHORTEST_PERIOD_NANOS);
  }

  private boolean beginAnewIfNeedBe(Meters meters, List<Report> lines) {
    Snapshot snapshot = meters.snapshot;
    Boolean simulated =
        snapshot.devices().isEmpty()
            ? books.simulated
            : Boolean.valueOf(snapshot.probe().simulated());
    boolean hasRebooted = !books.bootId.equals(bootId);
    boolean isOtherNode = books.simulated != null && !books.simulated.equals(simulated);
    if (hasRebooted || isOtherNode) {
      lines.addAll(
          books.closeAll(
              meters,
              hasRebooted
                  ? "the node has rebooted since the start"
                  : "the devices were simulated at one end only"));
      books = new Books(bootId, hasRebooted ? 0 : snapshot.nanos(), books.closed);
    }
    books.simulated = simulated;
    return hasRebooted || isOtherNode;
  }

  private boolean mark(JobRecord job, Meters meters) {
    boolean hasMarked = false;
    for (Holder holder : job.holders) {
      if (lacksMark(holder, meters) && !meters.awaits(holder.source.card())) {
        List<Target> target = meters.find(holder.source).stream().toList();
        if (new SampleWait(meters.snapshot, job.startNanos).isOverForReport(target, askForErrors)) {
          holder.first = meters.marks.total(target.get(0), job.startNanos);
          job.resolutionSeconds =
              DoubleStream.concat(
                      job.resolutionSeconds.stream(),
                      meters.marks.resolution(target, job.startNanos).stream())
                  .max();
          hasMarked = true;
        }
      }
    }
    return hasMarked;
  }

  private static boolean lacksMark(Holder holder, Meters meters) {
    return holder.first == null && holder.job.hasMarks && meters.find(holder.source).isPresent();
  }

  private boolean closeThoseBooked(Meters meters, List<Report> lines) {
    int devices = 0;
    for (JobRecord job :
        books.jobs.values().stream().filter(each -> each.endNanos != null).toList()) {
      if (devices < MOST_DEVICES_CLOSED_AT_ONCE && isBooked(job, meters)) {
        books.close(job, meters).ifPresent(lines::add);
        devices += 1 + job.holders.size();
      }
    }
    return devices > 0;
  }

  private boolean isBooked(JobRecord job, Meters meters) {
    List<Target> targets =
        job.holders.stream().flatMap(holder -> meters.find(holder.source).stream()).toList();
    boolean awaitsDevices =
        meters.isStarting() && job.lastListed != null && job.lastListed.namesUnknownDevices();
    return new SampleWait(meters.snapshot, job.knownUntil()).isOverForReport(targets, askForErrors)
        && !awaitsDevices
        && job.holders.stream()
            .allMatch(
                holder ->
                    !lacksMark(holder, meters)
                        && !meters.awaits(holder.source.card())
                        && books.card(holder.card).bookedNanos() >= requireNonNull(job.endNanos));
  }

  /** Whether a running job has all the marks that it can get for now. */
  boolean isMarked(String key, Meters meters) {
    JobRecord job = books.jobs.get(key);
    return job != null
        && job.holders.stream()
            .noneMatch(holder -> lacksMark(holder, meters) && !meters.awaits(holder.source.card()));
  }

  /** A running job's report up to a time. Empty until its start has been sampled. */
  Optional<Report> soFar(String key, Meters meters, long nanos) {
    JobRecord job = books.jobs.get(key);
    if (job == null || !isMarked(key, meters)) {
      return Optional.empty();
    }
    long period =
        job.holders.stream()
            .flatMap(holder -> meters.find(holder.source).stream())
            .mapToLong(target -> target.device().period().toNanos())
            .max()
            .orElse(0);
    boolean isInDoubt =
        job.endNanos == null && nanos - job.confirmedNanos > DOUBT_NANOS + 2 * period;
    long booked =
        job.holders.stream()
            .mapToLong(holder -> holder.tally.untilNanos())
            .max()
            .orElse(job.startNanos);
    long until = Math.max(booked, isInDoubt || job.endNanos != null ? job.knownUntil() : nanos);
    return Optional.of(
        books
            .bills(meters)
            .soFar(
                job,
                until,
                holder -> books.card(holder.card).preview(meters, holder, until),
                isInDoubt
                    ? List.of(
                        "it is not known whether it still runs, so this ends when it was last listed")
                    : List.of()));
  }
}
