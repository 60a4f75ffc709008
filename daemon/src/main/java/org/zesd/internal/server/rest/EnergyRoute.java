package org.zesd.internal.server.rest;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.os.ClockPair;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.CallerConnection;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.sampler.Published;

/** Totals at a time. A request that needs the next sample waits in a list, not on a thread. */
final class EnergyRoute {
  /** A time from another machine's clock may be a little ahead of ours. */
  private static final Duration CLOCK_SKEW = Duration.ofMillis(250);

  /** Long enough for a probe to be replaced. */
  private static final Duration RESTART = Duration.ofSeconds(5);

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(70);

  private record Waiter(long nanos, Set<String> ids, CompletableFuture<Snapshot> sampled) {}

  private final Published published;
  private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();

  EnergyRoute(Published published) {
    this.published = published;
  }

  boolean isIdle() {
    return waiters.isEmpty();
  }

  /** Answers the requests that this snapshot is new enough for. */
  void answerThoseWaitingFor(Snapshot snapshot) {
    for (Waiter waiter : List.copyOf(waiters)) {
      if (isAnswerable(waiter, snapshot) && waiters.remove(waiter)) {
        waiter.sampled().complete(snapshot);
      }
    }
  }

  Answer answer(Query query) {
    JobView job = query.job();
    Optional<Set<String>> named =
        query
            .text("device")
            .map(
                list ->
                    Query.items(list).stream()
                        .map(id -> query.resolve(id, 400).id())
                        .collect(Collectors.toSet()));
    Set<String> ids = job.charged(named);
    List<String> uncounted = named.isPresent() ? List.of() : job.uncounted(ids);
    Optional<String> at = query.text("at");
    if (at.isEmpty()) {
      return render(
          query.snapshot(), ids, uncounted, OptionalLong.empty(), query.snapshot().sampledAt());
    }
    // From here on only the monotonic clock counts, so a step of the wall clock changes nothing.
    ClockPair clocks = ClockPair.now();
    Instant time = at.get().equals("now") ? clocks.wall() : parse(at.get(), clocks.wall());
    long nanos = clocks.nanosAt(time);
    return context ->
        CallerConnection.of(context)
            .waitFor(
                () ->
                    sampled(nanos, ids)
                        .thenCompose(
                            snapshot ->
                                render(snapshot, ids, uncounted, OptionalLong.of(nanos), time)
                                    .writeOrRefuse(context)));
  }

  private CompletableFuture<Snapshot> sampled(long nanos, Set<String> ids) {
    Waiter waiter = new Waiter(nanos, ids, new CompletableFuture<>());
    waiters.add(waiter);
    if (isAnswerable(waiter, published.newest()) && waiters.remove(waiter)) {
      waiter.sampled().complete(published.newest());
    }
    return waiter.sampled();
  }

  private Answer render(
      Snapshot snapshot,
      Set<String> ids,
      List<String> uncounted,
      OptionalLong nanos,
      Instant time) {
    List<Target> selected = targets(snapshot, ids);
    EnergyJson json = new EnergyJson(published.energy(), nanos);
    return json.isBeforeTheHistory(selected)
        ? tooOld(time)
        : Body.json(json.of(snapshot, selected, uncounted, time));
  }

  private static List<Target> targets(Snapshot snapshot, Set<String> ids) {
    return Target.all(snapshot.devices()).stream()
        .filter(target -> ids.contains(target.id()))
        .toList();
  }

  private static boolean isAnswerable(Waiter waiter, Snapshot snapshot) {
    long waited = snapshot.nanos() - waiter.nanos();
    return waited >= LONGEST_WAIT.toNanos()
        || (waited >= 0
            && targets(snapshot, waiter.ids()).stream()
                .noneMatch(target -> isWorthWaitingFor(target, waiter.nanos(), snapshot.nanos())));
  }

  private static boolean isWorthWaitingFor(Target target, long wanted, long now) {
    Reason reason = target.get(Reading.ENERGY).reason();
    long patience = target.device().period().multipliedBy(3).plus(RESTART).toNanos();
    return (reason == null || reason == Reason.STALE || reason == Reason.WARMING_UP)
        && target
            .tally()
            .map(tally -> tally.newest().nanos())
            .filter(newest -> newest - wanted < 0 && now - newest < patience)
            .isPresent();
  }

  private static Instant parse(String text, Instant now) {
    Instant time;
    try {
      // An unescaped + in a query arrives as a space.
      time = OffsetDateTime.parse(text.replace(' ', '+')).toInstant();
    } catch (DateTimeParseException e) {
      throw new Refusal(
          400, "at is '" + text + "', and must be now or a time such as 2026-12-25T10:00:00.000Z");
    }
    if (time.isAfter(now.plus(CLOCK_SKEW))) {
      throw new Refusal(400, time + " is in the future");
    } else if (time.isBefore(now.minus(Duration.ofDays(1)))) {
      throw tooOld(time);
    }
    return time;
  }

  private static Refusal tooOld(Instant time) {
    return new Refusal(410, time + " is before the history, which holds about ten minutes");
  }
}
