package org.zesd.internal.sampler;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.zesd.internal.Problem;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.snapshot.Export;
import org.zesd.internal.snapshot.Numbering;
import org.zesd.internal.snapshot.Snapshot;

/** Publishes a snapshot at every tick, whether or not the probe answered. */
public final class Sampler implements AutoCloseable {
  /** The first round also lists every handle, and readiness should mean that readings are there. */
  private static final Duration FIRST_ROUND_LIMIT = Duration.ofSeconds(5);

  private final NodeState node;
  private final Duration interval;
  private final CoreProbe core;
  private final Exporter exporter;
  private final List<Problem> startProblems;
  private final Consumer<Snapshot> listener;
  private final ProblemLog log = new ProblemLog();
  private final Thread thread = new Thread(this::run, "sampler");

  public Sampler(
      NodeState node,
      Duration interval,
      CoreProbe core,
      Exporter exporter,
      List<Problem> startProblems,
      Consumer<Snapshot> listener) {
    this.node = node;
    this.interval = interval;
    this.core = core;
    this.exporter = exporter;
    this.startProblems = startProblems;
    this.listener = listener;
  }

  public void start() {
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    long period = interval.toNanos();
    long patience = FIRST_ROUND_LIMIT.toNanos();
    long tick = System.nanoTime();
    try {
      while (true) {
        // A new probe, or a late tick, restarts the schedule instead of causing a burst.
        if (node.awaitTick(tick) || System.nanoTime() - tick > period / 2) {
          tick = System.nanoTime();
        }
        node.sample(tick + patience);
        publish();
        patience = period / 2;
        tick += period;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void publish() throws InterruptedException {
    NodeState.View view = node.view(interval);
    Instant sampledAt = Instant.now();
    List<Problem> problems = new ArrayList<>(startProblems);
    problems.addAll(view.probe().problems());
    for (DeviceSnapshot device : view.devices()) {
      if (!device.facts().up()) {
        problems.add(
            new Problem(
                "device_lost",
                device.id(),
                "the driver no longer answers for " + device.identity().key()));
      }
    }
    Numbering numbering = core.numbering(view.facts(), problems);
    Export export = exporter.update(view, numbering, problems);
    log.update(problems);
    listener.accept(
        new Snapshot(
            sampledAt,
            true,
            view.devices(),
            numbering,
            export,
            view.probe(),
            List.copyOf(problems)));
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
