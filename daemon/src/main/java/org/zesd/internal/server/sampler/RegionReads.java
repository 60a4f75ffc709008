package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.zesd.internal.os.Threads;

/** Reads a card's energy when a measurement begins or ends, at a rate that nobody can raise. */
final class RegionReads {
  private static final long GAP_NANOS = Duration.ofMillis(100).toNanos();

  private static final class Card {
    boolean isDue;
    long lastNanos = System.nanoTime() - GAP_NANOS;
    long untilNanos = lastNanos;

    /** Reads that only go on keep to a grid, so that all cards share them. */
    long nextNanos() {
      long allowed = lastNanos + GAP_NANOS;
      if (isDue) {
        return allowed;
      }
      return lastNanos < untilNanos ? allowed + Math.floorMod(-allowed, GAP_NANOS) : Long.MAX_VALUE;
    }
  }

  private final Map<String, Card> cards = new HashMap<>();
  private final Consumer<Set<String>> read;

  RegionReads(Consumer<Set<String>> read) {
    this.read = read;
  }

  /** One read as soon as the rate allows. A time of a gap or more gets reads until it is over. */
  synchronized void ask(Collection<String> ids, Duration more) {
    if (cards.isEmpty() && !ids.isEmpty()) {
      Threads.start("regions", this::run);
    }
    long now = System.nanoTime();
    for (String id : ids) {
      Card card = cards.computeIfAbsent(id, any -> new Card());
      card.isDue |= card.untilNanos - now < GAP_NANOS;
      if (more.toNanos() >= GAP_NANOS) {
        card.untilNanos = Math.max(card.untilNanos, now + more.toNanos());
      }
    }
    notifyAll();
  }

  private void run() {
    try {
      while (true) {
        Set<String> due = awaitDue();
        read.accept(due);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized Set<String> awaitDue() throws InterruptedException {
    Set<String> due = new HashSet<>();
    while (true) {
      long now = System.nanoTime();
      long first = Long.MAX_VALUE;
      for (Map.Entry<String, Card> entry : cards.entrySet()) {
        Card card = entry.getValue();
        long next = card.nextNanos();
        first = Math.min(first, next);
        if (next <= now) {
          card.lastNanos = card.isDue ? now : now - Math.floorMod(now, GAP_NANOS);
          card.isDue = false;
          due.add(entry.getKey());
        }
      }
      if (!due.isEmpty()) {
        return due;
      }
      TimeUnit.NANOSECONDS.timedWait(this, first - now);
    }
  }
}
