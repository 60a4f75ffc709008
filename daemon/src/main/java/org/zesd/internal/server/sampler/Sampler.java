package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.os.Clock;

/** Publishes a snapshot at every tick, whether or not the probe answered. */
public final class Sampler implements AutoCloseable {
  /** The first round also lists every handle, and readiness should mean that readings are there. */
  private static final Duration FIRST_ROUND_LIMIT = Duration.ofSeconds(5);

  private static final Duration HURRIED_PERIOD = Duration.ofMillis(200);

  private final NodeState node;
  private final Duration interval;
  private final SnapshotAssembler assembler;
  private final Published published;
  private final Clock clock;
  private final Thread thread = new Thread(this::run, "sampler");
  private boolean hurries;

  public Sampler(
      NodeState node,
      Duration interval,
      SnapshotAssembler assembler,
      Published published,
      Clock clock) {
    this.published = published;
    this.clock = clock;
    this.node = node;
    this.interval = interval;
    this.assembler = assembler;
  }

  /** Rates take two samples, so for a caller who waits the second comes early. */
  public void start(boolean isAwaited) {
    hurries = isAwaited;
    published.takeRequestsTo(node);
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    long period = interval.toNanos();
    long roundLimit = FIRST_ROUND_LIMIT.toNanos();
    long tick = clock.nanos();
    try {
      node.awaitTick(tick);
      NodeState.View view = node.saveAndView();
      assembler.prepareFor(view);
      tick = clock.nanos();
      while (true) {
        NodeState.Cue cue = node.awaitTick(tick);
        if (cue == NodeState.Cue.ROUSED) {
          node.sampleTheRoused(clock.nanos(), clock.nanos() + roundLimit);
          view = publish();
          continue;
        }
        // A new probe, or a late tick, restarts the schedule instead of causing a burst.
        if (cue == NodeState.Cue.NEW_PROBE || clock.nanos() - tick > period / 2) {
          tick = clock.nanos();
        }
        assembler.askForJobs(view.devices());

        node.sample(tick, tick + roundLimit);
        view = publish();
        roundLimit = period / 2;
        if (hurries) {
          node.askAtOnce(
              Domain.bits(domain -> domain.cadence() == 1 || domain == Domain.PROCESSES));
        }
        tick = hurries ? view.nanos() + Math.min(period, HURRIED_PERIOD.toNanos()) : tick + period;
        hurries = false;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private NodeState.View publish() throws InterruptedException {
    NodeState.View view = node.saveAndView();
    Snapshot snapshot = assembler.assemble(view);
    published.publish(snapshot);
    node.hold(heldCards(snapshot));
    return view;
  }

  private static Map<String, Long> heldCards(Snapshot snapshot) {
    Map<String, Long> starts = new HashMap<>();
    for (Job job : snapshot.runningJobs()) {
      job.holdings().forEach(held -> starts.merge(held.deviceId(), job.startNanos(), Math::min));
    }
    return starts;
  }

  /** Saves what has been read since the last snapshot. */
  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join(300);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    node.saveLedger();
  }
}
