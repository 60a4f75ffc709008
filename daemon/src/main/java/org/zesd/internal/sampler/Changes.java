package org.zesd.internal.sampler;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.zesd.internal.probe.Sysfs;
import org.zesd.topology.PciAddress;

/**
 * Notices the signs that the devices may have changed: SIGHUP, the kernel's render nodes, and the
 * parts of a card that come up after them. A driver looks for each of those only once.
 */
public final class Changes {
  /** The parts take a few listings for each card, so they are looked at less often. */
  private static final long PARTS_PERIOD_NANOS = Duration.ofSeconds(3).toNanos();

  private final Sysfs sysfs;
  private final Semaphore requests = new Semaphore(0);
  private List<String> renderNodes;
  private List<String> bus = List.of();
  private List<PciAddress> gpus = List.of();
  private List<List<String>> parts;
  private long partsNanos = System.nanoTime();

  public Changes(Sysfs sysfs) {
    this.sysfs = sysfs;
    renderNodes = sysfs.renderNodes();
    parts = parts();
  }

  public void request() {
    requests.release();
  }

  /** Waits for a request at most that long. Returns whether there was one, or a change. */
  boolean await(Duration limit) throws InterruptedException {
    boolean requested = requests.tryAcquire(limit.toNanos(), TimeUnit.NANOSECONDS);
    requests.drainPermits();
    List<String> nodesBefore = renderNodes;
    List<List<String>> partsBefore = parts;
    renderNodes = sysfs.renderNodes();
    boolean changed = requested || !renderNodes.equals(nodesBefore);
    if (changed || System.nanoTime() - partsNanos > PARTS_PERIOD_NANOS) {
      parts = parts();
      partsNanos = System.nanoTime();
    }
    return changed || !parts.equals(partsBefore);
  }

  private List<List<String>> parts() {
    List<String> entries = sysfs.busEntries();
    if (!entries.equals(bus)) {
      bus = entries;
      gpus = sysfs.intelGpus();
    }
    List<List<String>> all = new ArrayList<>();
    all.add(sysfs.telemetryRegions());
    for (PciAddress gpu : gpus) {
      all.add(sysfs.lateParts(gpu));
    }
    return all;
  }
}
