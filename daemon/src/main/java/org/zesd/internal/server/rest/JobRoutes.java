package org.zesd.internal.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.model.totals.TotalPoint;
import org.zesd.internal.os.User;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Source;
import org.zesd.internal.server.energy.EnergyAccount;
import org.zesd.internal.server.energy.SampleWait;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.jobs.JobAccounts;
import org.zesd.internal.server.sampler.Published;

/** The running jobs, and the report of one. Whose a job is, is for its owner and root to know. */
final class JobRoutes {
  /** A job's file may be written just after the folder was read for one snapshot. */
  private static final int SNAPSHOTS_UNTIL_UNKNOWN = 3;

  private final JobAccounts accounts;
  private final Published published;
  private final SampleWaiters waiters;
  private final boolean showOwners;

  JobRoutes(JobAccounts accounts, Published published, boolean showOwners) {
    this.accounts = accounts;
    this.published = published;
    this.waiters = new SampleWaiters(published);
    this.showOwners = showOwners;
    accounts.afterEachSnapshot(waiters::answerThoseWaitingFor);
  }

  private boolean maySee(OptionalLong caller, Job job) {
    return showOwners
        || job.pod() != null
        || caller.stream()
            .anyMatch(uid -> uid == 0 || uid == User.UID || Objects.equals(job.owner().uid(), uid));
  }

  Body list(Query query) {
    Snapshot snapshot = query.snapshot();
    List<Job> running = snapshot.runningJobs();
    OptionalLong caller = query.uid();
    return Body.json(
        JsonWriter.document(
            json ->
                json.field("sampled_at", snapshot.sampledAt())
                    .field("simulated", snapshot.probe().simulated())
                    .objects(
                        "jobs",
                        running,
                        job -> write(json, snapshot, running, job, maySee(caller, job)))));
  }

  private void write(
      JsonWriter json, Snapshot snapshot, List<Job> running, Job job, boolean withOwner) {
    List<Target> targets = job.targets(snapshot);
    Job.Owner owner = job.owner();
    json.field("id", job.id()).field("uid", withOwner ? owner.uid() : null);
    json.field("user", withOwner ? owner.user() : null);
    json.field("account", withOwner ? owner.account() : null).field("partition", owner.partition());
    json.field("started_at", snapshot.sampledAt().minusNanos(snapshot.nanos() - job.startNanos()));
    json.field(
        "seconds",
        DeviceReport.rounded(Math.max(0, (double) (snapshot.nanos() - job.startNanos()) / 1e9)));
    json.objects("devices", targets, target -> Source.of(target).write(json));
    json.field(
        "shared",
        running.stream()
            .anyMatch(
                other -> targets.stream().anyMatch(own -> job.shares(other, own.device().id()))));
    json.field("power_watts", total(targets, Reading.POWER_DRAW));
    OptionalDouble busy = total(targets, Reading.UTILIZATION);
    json.field("utilization_ratio", busy.stream().map(sum -> sum / targets.size()).findAny());
    json.field("memory_used_bytes", total(targets, Reading.MEMORY_USED));
    json.objectOrNull(
        "pod",
        Optional.ofNullable(job.pod()),
        pod ->
            json.field("namespace", pod.namespace())
                .field("name", pod.name())
                .field("containers", pod.containers().keySet()));
    json.field(
        "report",
        accounts
            .report(job, snapshot, lastSampleOfAll(targets, snapshot))
            .filter(report -> withOwner)
            .map(report -> new JsonWriter.Written(new String(report.toJson(), UTF_8).strip())));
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
    Function<Snapshot, Optional<Job>> find =
        snapshot ->
            snapshot.jobs().stream()
                .filter(job -> job.id().equals(id))
                .filter(job -> job.pod() != null || job.isRunning() == run.isEmpty())
                .filter(job -> run.map(job.run()::equals).orElse(true))
                .findFirst();
    Set<Long> seen = ConcurrentHashMap.newKeySet();
    return waiters.when(
        snapshot ->
            find.apply(snapshot)
                .map(job -> !maySee(caller, job) || isKnown(job, snapshot, now))
                .orElseGet(
                    () -> seen.add(snapshot.nanos()) && seen.size() >= SNAPSHOTS_UNTIL_UNKNOWN),
        snapshot -> {
          Job job = find.apply(snapshot).orElse(null);
          if (job == null) {
            return new Refusal(404, "no job '" + id + "' has a GPU of this node; see zesd jobs");
          } else if (!maySee(caller, job)) {
            return new Refusal(
                403, "a job's report is shown only to its owner and root, on the Unix socket");
          }
          return accounts
              .report(job, snapshot, now)
              .<Answer>map(report -> EnergyRoutes.body(report, form))
              .orElse(new Refusal(503, "the job has just ended"));
        });
  }

  private boolean isKnown(Job job, Snapshot snapshot, long now) {
    return accounts.isSettled(job)
        && (!job.isRunning()
            || new SampleWait(snapshot, now)
                .isOverForReport(job.targets(snapshot), published::askForErrors));
  }
}
