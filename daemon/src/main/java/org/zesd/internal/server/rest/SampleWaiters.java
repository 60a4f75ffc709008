package org.zesd.internal.server.rest;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.CallerConnection;
import org.zesd.internal.server.sampler.Published;

/** Requests that need a sample after their time. They wait in a list, not on a thread. */
final class SampleWaiters {
  private record Waiter(Predicate<Snapshot> answerable, CompletableFuture<Snapshot> sampled) {}

  private final Published published;
  private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();

  SampleWaiters(Published published) {
    this.published = published;
  }

  /** Answers the requests that this snapshot is new enough for. */
  void answerThoseWaitingFor(Snapshot snapshot) {
    for (Waiter waiter : List.copyOf(waiters)) {
      answerIfPossible(waiter, snapshot);
    }
  }

  private void answerIfPossible(Waiter waiter, Snapshot snapshot) {
    try {
      if (waiter.answerable().test(snapshot) && waiters.remove(waiter)) {
        waiter.sampled().complete(snapshot);
      }
    } catch (RuntimeException fault) {
      // Left in the list, it would hold up every request behind it.
      waiters.remove(waiter);
      waiter.sampled().completeExceptionally(fault);
    }
  }

  /** Gives the answer once a snapshot is good enough for it. */
  Answer when(Predicate<Snapshot> answerable, Function<Snapshot, Answer> answer) {
    return context ->
        CallerConnection.of(context)
            .waitFor(
                () -> {
                  Waiter waiter = new Waiter(answerable, new CompletableFuture<>());
                  waiters.add(waiter);
                  answerIfPossible(waiter, published.newest());
                  return waiter
                      .sampled()
                      .thenCompose(snapshot -> answer.apply(snapshot).writeOrRefuse(context));
                });
  }
}
