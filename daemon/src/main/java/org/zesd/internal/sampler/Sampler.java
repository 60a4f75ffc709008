package org.zesd.internal.sampler;

import java.time.Duration;

/** Publishes a snapshot at every tick, whether or not the probe answered. */
public final class Sampler implements AutoCloseable {
  /** The first round also lists every handle, and readiness should mean that readings are there. */
  private static final Duration FIRST_ROUND_LIMIT = Duration.ofSeconds(5);

  private final NodeState node;
  private final Duration interval;
  private final Publisher publisher;
  private final Thread thread = new Thread(this::run, "sampler");

  public Sampler(NodeState node, Duration interval, Publisher publisher) {
    this.node = node;
    this.interval = interval;
    this.publisher = publisher;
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
      node.awaitTick(tick);
      publisher.prepareFor(node.view());
      tick = System.nanoTime();
      while (true) {
        // A new probe, or a late tick, restarts the schedule instead of causing a burst.
        if (node.awaitTick(tick) || System.nanoTime() - tick > period / 2) {
          tick = System.nanoTime();
        }
        node.sample(tick, tick + patience);
        publisher.publish(node.view());
        patience = period / 2;
        tick += period;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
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
