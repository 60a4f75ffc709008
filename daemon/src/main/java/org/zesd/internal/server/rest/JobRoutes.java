package org.zesd.internal.server.rest;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.JobUse;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.model.totals.TotalPoint;
import org.zesd.internal.os.Text;
import org.zesd.internal.os.User;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.Source;
import org.zesd.internal.server.books.JobAccounts;
import org.zesd.internal.server.energy.EnergyAccount;
import org.zesd.internal.server.energy.SampleWait;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.jobs.JobFolder;
import org.zesd.internal.server.sampler.Published;

/** The running jobs, and the report of one. Whose a job is, is for its owner and root to know. */
final class JobRoutes {
  /** A job's file may be written just after the folder was read for one snapshot. */
  private static final int SNAPSHOTS_UNTIL_UNKNOWN = 3;

  /** Less than a client waits. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(70);

  private final JobAccounts accounts;
  private final JobFolder folder;
  private final Published published;
  private final SampleWaiters waiters;
  private final boolean showOwners;

  JobRoutes(
      JobAccounts accounts,
      JobFolder folder,
      Published published,
      SampleWaiters waiters,
      boolean showOwners) {
    this.accounts = accounts;
    this.folder = folder;
    this.published = published;
    this.waiters = waiters;
    this.showOwners = showOwners;
  }

  private static boolean isTrusted(OptionalLong caller) {
    return caller.stream().anyMatch(uid -> uid == 0 || uid == User.UID);
  }

  private boolean maySee(OptionalLong caller, Job job) {
    return maySee(caller, job.kind() == Job.Kind.POD, job.owner().uid());
  }

  private boolean maySee(OptionalLong caller, boolean isPod, @Nullable Long owner) {
    return showOwners
        || isPod
        || isTrusted(caller)
        || caller.stream().anyMatch(uid -> Objects.equals(owner, uid));
  }

  /** Of the jobs that have lately ended, and of those that run. */
  Body reports(Query query) {
    Snapshot snapshot = query.snapshot();
    OptionalLong caller = query.uid();
    Stream<Report> ended =
        accounts.ended().stream()
            .filter(job -> maySee(caller, job.isPod(), job.uid()))
            .map(JobAccounts.Ended::report);
    Stream<Report> running =
        snapshot.runningJobs().stream()
            .filter(job -> maySee(caller, job))
            .flatMap(
                job ->
                    accounts
                        .soFar(job, snapshot, lastSampleOfAll(job.targets(snapshot), snapshot))
                        .stream());
    return Body.json(
        JsonWriter.document(
            json ->
                json.field("simulated", snapshot.probe().simulated())
                    .field("reports", Stream.concat(ended, running).map(Report::written))));
  }

  Body list(Query query) {
    Snapshot snapshot = query.snapshot();
    List<Job> running = snapshot.runningJobs();
    OptionalLong caller = query.uid();
    Map<String, List<JobUse>> uses =
        accounts.uses(snapshot).stream().collect(Collectors.groupingBy(use -> use.job().key()));
    return Body.json(
        JsonWriter.document(
            json ->
                json.field("sampled_at", snapshot.sampledAt())
                    .field("simulated", snapshot.probe().simulated())
                    .objects(
                        "jobs",
                        running,
                        job ->
                            write(
                                json,
                                snapshot,
                                running,
                                job,
                                uses.getOrDefault(job.key(), List.of()),
                                maySee(caller, job)))));
  }

  private void write(
      JsonWriter json,
      Snapshot snapshot,
      List<Job> running,
      Job job,
      List<JobUse> uses,
      boolean withOwner) {
    List<Target> targets = job.targets(snapshot);
    Job.Owner owner = job.owner();
    json.field("id", job.id()).field("uid", withOwner ? owner.uid() : null);
    json.field("user", withOwner ? owner.user() : null);
    json.field("account", withOwner ? owner.account() : null).field("partition", owner.partition());
    json.field("started_at", snapshot.wallAt(job.startNanos()));
    json.field(
        "seconds",
        DeviceReport.rounded(Math.max(0, (double) (snapshot.nanos() - job.startNanos()) / 1e9)));
    json.objects("devices", targets, target -> Source.of(target).write(json));
    boolean isShared =
        running.stream()
            .anyMatch(
                other -> targets.stream().anyMatch(own -> job.shares(other, own.device().id())));
    json.field("shared", isShared);
    json.field("power_watts", total(targets, Reading.POWER_DRAW));
    OptionalDouble busy =
        isShared ? total(uses, JobUse::utilization) : total(targets, Reading.UTILIZATION);
    json.field("utilization_ratio", busy.stream().map(sum -> sum / targets.size()).findAny());
    json.field(
        "memory_used_bytes",
        isShared ? total(uses, JobUse::memoryBytes) : total(targets, Reading.MEMORY_USED));
    json.objectOrNull(
        "pod",
        Optional.ofNullable(job.pod()),
        pod ->
            json.field("namespace", pod.namespace())
                .field("name", pod.name())
                .field("containers", pod.containers().keySet()));
    json.field(
        "report",
        Optional.of(job)
            .filter(any -> withOwner)
            .flatMap(own -> accounts.soFar(own, snapshot, lastSampleOfAll(targets, snapshot)))
            .map(Report::written));
  }

  /** A report up to then needs no further sample. A reading that has stopped holds none back. */
  private static long lastSampleOfAll(List<Target> targets, Snapshot snapshot) {
    long oldest = snapshot.nanos();
    for (Target target : targets) {
      long since = snapshot.nanos() - 2 * target.device().period().toNanos();
      List<TotalPoint> newest = new ArrayList<>();
      target.energy().ifPresent(total -> newest.add(total.newest()));
      target
          .totals()
          .ifPresent(all -> all.gauges().values().forEach(gauge -> newest.add(gauge.newest())));
      for (TotalPoint point : newest) {
        oldest = point.nanos() > since ? Math.min(oldest, point.nanos()) : oldest;
      }
    }
    return oldest;
  }

  private static OptionalDouble total(List<JobUse> uses, Function<JobUse, OptionalDouble> figure) {
    return !uses.isEmpty() && uses.stream().map(figure).allMatch(OptionalDouble::isPresent)
        ? OptionalDouble.of(
            EnergyAccount.toMicro(
                uses.stream().map(figure).mapToDouble(OptionalDouble::orElseThrow).sum()))
        : OptionalDouble.empty();
  }

  /** Absent if any device lacks the reading, other than one that is not meant to have it. */
  private static OptionalDouble total(List<Target> targets, Reading reading) {
    List<Sample> terms =
        targets.stream()
            .filter(
                target ->
                    reading == Reading.UTILIZATION
                        || target.get(reading).reason() != Reason.UNSUPPORTED
                        || !target.device().identity().needsNoEnergyCounter())
            .map(target -> target.get(reading))
            .toList();
    return !terms.isEmpty() && terms.stream().allMatch(Sample::isPresent)
        ? OptionalDouble.of(EnergyAccount.toMicro(terms.stream().mapToDouble(Sample::number).sum()))
        : OptionalDouble.empty();
  }

  /** With {@code start}, it is the final report of the run that began then. */
  Answer report(Query query, String id) {
    Optional<String> run = query.text("start");
    EnergyRoutes.Form form = query.variables().choice("format", EnergyRoutes.Form.JSON);
    OptionalLong caller = query.uid();
    long now = System.nanoTime();
    Function<Snapshot, Optional<Job>> running =
        snapshot ->
            snapshot.runningJobs().stream()
                .filter(
                    job ->
                        run.isEmpty() && (job.id().equals(id) || id.equals(job.owner().leader())))
                .min(Comparator.comparing(job -> !job.id().equals(id)));
    Set<Long> seen = ConcurrentHashMap.newKeySet();
    Predicate<Snapshot> hasEnded =
        snapshot ->
            !accounts.isOpen(id, run)
                && seen.add(snapshot.nanos())
                && seen.size() >= SNAPSHOTS_UNTIL_UNKNOWN;
    return waiters.when(
        snapshot ->
            snapshot.nanos() - now > LONGEST_WAIT.toNanos()
                || running
                    .apply(snapshot)
                    .map(job -> !maySee(caller, job) || isKnown(job, snapshot, now))
                    .orElseGet(() -> hasEnded.test(snapshot)),
        snapshot -> {
          Job job = running.apply(snapshot).orElse(null);
          Optional<JobAccounts.Ended> ended = accounts.ended(id, run);
          if (job != null) {
            return shown(maySee(caller, job), accounts.soFar(job, snapshot, now), form);
          } else if (accounts.isOpen(id, run)) {
            return shown(true, Optional.empty(), form);
          }
          return ended
              .map(
                  last ->
                      shown(
                          maySee(caller, last.isPod(), last.uid()),
                          Optional.of(last.report()),
                          form))
              .orElse(
                  new Refusal(
                      404,
                      "no job '"
                          + id
                          + "' has a GPU of this node, or lately had one; see zesd jobs"));
        });
  }

  private static Answer shown(boolean maySee, Optional<Report> report, EnergyRoutes.Form form) {
    if (!maySee) {
      return new Refusal(
          403, "a job's report is shown only to its owner and root, on the Unix socket");
    }
    return report
        .<Answer>map(known -> EnergyRoutes.body(known, form))
        .orElse(new Refusal(503, "the job has just begun or ended"));
  }

  private boolean isKnown(Job job, Snapshot snapshot, long now) {
    return accounts.isMarked(job, snapshot)
        && new SampleWait(snapshot, now)
            .isOverForReport(job.targets(snapshot), published::askForErrors);
  }

  /** For an epilog that cannot leave its file where the daemon looks. */
  Answer epilog(Query query) {
    if (!isTrusted(query.uid())) {
      throw new Refusal(403, "only root may say that a job has ended, on the Unix socket");
    }
    try {
      folder.tell(query.text("name").orElse(""), query.body());
      return Body.text("ok\n");
    } catch (IOException e) {
      throw new Refusal(422, Text.cause(e));
    }
  }
}
