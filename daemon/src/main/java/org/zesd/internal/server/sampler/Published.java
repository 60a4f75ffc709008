package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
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
  private final TotalsHistory totals;

  private final List<Mailbox<Snapshot>> sinks = new CopyOnWriteArrayList<>();
  private final RegionReads regionReads =
      new RegionReads(ids -> withTheNode(node -> node.readForRegions(ids)));
  private volatile @Nullable NodeState sampled;
  private volatile Snapshot newest = Snapshot.starting();

  public Published(Duration interval) {
    totals = new TotalsHistory(interval);
  }

  void takeRequestsTo(NodeState node) {
    sampled = node;
  }

  /** A request before the sampler's start needs nothing, since the first round reads everything. */
  private void withTheNode(Consumer<NodeState> request) {
    NodeState node = sampled;
    if (node != null) {
      request.accept(node);
    }
  }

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
    withTheNode(node -> node.askForCurrent(awake, details));
  }

  /** Error counts are read rarely, and a report needs them at its two ends. */
  public void askForErrors() {
    askFor(Domain.RAS);
  }

  /** Has the domain read at the next tick, ahead of its turn. */
  public void askFor(Domain domain) {
    withTheNode(node -> node.askAtOnce(domain.bit()));
  }

  /** Has the energy counters read at once, and again and again for that long. */
  public void askForEnergy(List<Target> targets, Duration more) {
    regionReads.ask(targets.stream().map(target -> target.device().id()).toList(), more);
  }
}
