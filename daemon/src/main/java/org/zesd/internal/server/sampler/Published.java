package org.zesd.internal.server.sampler;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.os.Mailbox;
import org.zesd.internal.server.energy.TotalsHistory;

/** The newest snapshot and the history up to it, for outputs to read; and the sinks to tell. */
public final class Published {
  private final ReadingHistory readings = new ReadingHistory();
  private final TotalsHistory totals = new TotalsHistory();
  private final AtomicInteger wishes = new AtomicInteger();
  private final Map<SnapshotSink, Mailbox<Snapshot>> sinks = new ConcurrentHashMap<>();
  private volatile Snapshot newest = Snapshot.starting();

  public void addSink(String name, SnapshotSink sink) {
    sinks.put(sink, new Mailbox<>(name, snapshot -> tell(sink, snapshot)));
  }

  /** A fault in one output must not end the others. */
  private static void tell(SnapshotSink sink, Snapshot snapshot) {
    try {
      sink.accept(snapshot);
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Published.class).error("a fault in an output", e);
    }
  }

  void publish(Snapshot snapshot) {
    readings.add(snapshot);
    totals.add(snapshot);
    newest = snapshot;
    sinks.forEach(
        (sink, mailbox) -> {
          if (sink.wants(snapshot)) {
            mailbox.offer(snapshot);
          }
        });
  }

  public Snapshot newest() {
    return newest;
  }

  public ReadingHistory readings() {
    return readings;
  }

  public TotalsHistory totals() {
    return totals;
  }

  /** Error counts are read rarely, and a report needs them at its two ends. */
  public void wishForErrors() {
    wishFor(Domain.RAS);
  }

  /** Has the domain read at the next tick, ahead of its turn. */
  public void wishFor(Domain domain) {
    wishes.updateAndGet(bits -> bits | domain.bit());
  }

  /** The bits of the domains. */
  int takeWishes() {
    return wishes.getAndSet(0);
  }
}
