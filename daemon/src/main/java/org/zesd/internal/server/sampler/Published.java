package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.SnapshotSink;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.os.Mailbox;
import org.zesd.internal.server.energy.TotalsHistory;

/** The newest snapshot and the history up to it, for outputs to read; and the sinks to tell. */
public final class Published {
  private final ReadingHistory readings = new ReadingHistory();
  private final TotalsHistory totals = new TotalsHistory();
  private final AtomicInteger askedDomains = new AtomicInteger();
  private final List<Mailbox<Snapshot>> sinks = new CopyOnWriteArrayList<>();
  final RegionReads regionReads = new RegionReads();
  volatile @Nullable NodeState node;
  private volatile Snapshot newest = Snapshot.starting();

  public void addSink(String name, SnapshotSink sink) {
    AtomicBoolean isFailing = new AtomicBoolean();
    sinks.add(new Mailbox<>(name, sink.backlog(), snapshot -> tell(sink, snapshot, isFailing)));
  }

  /** A fault in one output must not end the others, nor fill the log by coming at every tick. */
  private static void tell(SnapshotSink sink, Snapshot snapshot, AtomicBoolean isFailing) {
    try {
      sink.accept(snapshot);
      isFailing.set(false);
    } catch (RuntimeException | Error e) {
      if (!isFailing.getAndSet(true)) {
        LoggerFactory.getLogger(Published.class)
            .error("a fault in the output {}", Thread.currentThread().getName(), e);
      }
    }
  }

  void publish(Snapshot snapshot) {
    readings.add(snapshot);
    totals.add(snapshot);
    newest = snapshot;
    sinks.forEach(mailbox -> mailbox.offer(snapshot));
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

  /** Has dozing cards read at once and for that long at each period, and the details if wanted. */
  public void askForCurrent(Duration awake, boolean details) {
    NodeState sampled = node;
    if (sampled != null) {
      sampled.interest().ask(awake, details);
      if (newest.devices().stream().anyMatch(device -> device.rest().dozes())) {
        sampled.rouse();
      }
    }
  }

  /** Error counts are read rarely, and a report needs them at its two ends. */
  public void askForErrors() {
    askFor(Domain.RAS);
  }

  /** Has the domain read at the next tick, ahead of its turn. */
  public void askFor(Domain domain) {
    askedDomains.updateAndGet(bits -> bits | domain.bit());
  }

  /** Has the energy counters read at once, and again and again for that long. */
  public void askForEnergy(List<Target> targets, Duration more) {
    regionReads.ask(targets.stream().map(target -> target.device().id()).toList(), more);
  }

  /** The bits of the domains. */
  int takeAskedDomains() {
    return askedDomains.getAndSet(0);
  }
}
