package org.zesd.internal.server.http;

import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.zesd.internal.os.Text;

/** What one user, or one TCP address, holds of each {@link Limit}. */
final class CallerQuota {
  final GroupQuota pool;
  final Object caller;
  final FairQueue queue = new FairQueue();
  int members;

  private final Map<Limit, Integer> used = new EnumMap<>(Limit.class);
  private final IdentityHashMap<Object, Integer> readers = new IdentityHashMap<>();

  CallerQuota(GroupQuota pool, Object caller) {
    this.pool = pool;
    this.caller = caller;
  }

  boolean take(Limit limit) {
    return take(limit, 1);
  }

  /** The last amount may overshoot, so that no reply is too large to be sent at all. */
  private boolean take(Limit limit, int amount) {
    synchronized (pool) {
      if (used.getOrDefault(limit, 0) >= limit.each
          || pool.used.getOrDefault(limit, 0) >= limit.together) {
        pool.observer.refused().accept(Text.lower(limit));
        return false;
      }
      add(limit, amount);
      return true;
    }
  }

  void release(Limit limit) {
    add(limit, -1);
  }

  private void add(Limit limit, int amount) {
    synchronized (pool) {
      used.merge(limit, amount, Integer::sum);
      pool.used.merge(limit, amount, Integer::sum);
    }
  }

  /** Holds one of a limit until the work ends. Past the limit, the work is refused. */
  CompletableFuture<?> during(Limit limit, Supplier<CompletableFuture<?>> work) {
    if (!take(limit)) {
      throw limit.refusal();
    }
    try {
      return work.get().whenComplete((result, fault) -> release(limit));
    } catch (RuntimeException e) {
      release(limit);
      throw e;
    }
  }

  /** Counts a reply as unread, once however many of this caller's clients are reading it. */
  private boolean hold(Object reply, int bytes) {
    synchronized (pool) {
      if (!readers.containsKey(reply) && !take(Limit.UNREAD_BYTES, bytes)) {
        return false;
      }
      readers.merge(reply, 1, Integer::sum);
      return true;
    }
  }

  private void drop(Object reply, int bytes) {
    synchronized (pool) {
      if (readers.merge(reply, -1, Integer::sum) == 0) {
        readers.remove(reply);
        add(Limit.UNREAD_BYTES, -bytes);
      }
    }
  }

  /** Holds a reply until it is written, or its client has gone. */
  CompletableFuture<?> holding(Object reply, int bytes, Supplier<CompletableFuture<?>> write) {
    if (!hold(reply, bytes)) {
      throw Limit.UNREAD_BYTES.refusal();
    }
    try {
      return write.get().whenComplete((result, fault) -> drop(reply, bytes));
    } catch (RuntimeException e) {
      drop(reply, bytes);
      throw e;
    }
  }
}
