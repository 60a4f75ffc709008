package org.zesd.internal.server.supervisor;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.zesd.internal.os.Sysfs;
import org.zesd.topology.PciAddress;

/**
 * Notices the signs that the devices may have changed: SIGHUP, the kernel's render nodes, and the
 * parts of a card that come up after them. A driver looks for each of those only once.
 */
public final class HotplugWatch {
  /** The parts take a few listings for each card, so they are looked at less often. */
  private static final long PARTS_PERIOD_NANOS = Duration.ofSeconds(3).toNanos();

  /** They mostly come soon after their card. Later, an idle card should be left in peace. */
  private static final long SETTLING_NANOS = Duration.ofMinutes(3).toNanos();

  private static final long SETTLED_PERIOD_NANOS = Duration.ofSeconds(15).toNanos();

  private final Sysfs sysfs;
  private final AtomicBoolean requested = new AtomicBoolean();
  private List<String> renderNodes;
  private List<String> bus = List.of();
  private List<PciAddress> gpus = List.of();
  private List<List<String>> parts;
  private long partsNanos = System.nanoTime();
  private long changedNanos = partsNanos;

  public HotplugWatch(Sysfs sysfs) {
    this.sysfs = sysfs;
    renderNodes = sysfs.renderNodes();
    parts = parts();
  }

  public void request() {
    requested.set(true);
  }

  /** Whether there was a request, or a change, since the last call. */
  boolean hasChanged() {
    List<String> nodesBefore = renderNodes;
    List<List<String>> partsBefore = parts;
    renderNodes = sysfs.renderNodes();
    boolean changed = requested.getAndSet(false) || !renderNodes.equals(nodesBefore);
    long now = System.nanoTime();
    long period = now - changedNanos < SETTLING_NANOS ? PARTS_PERIOD_NANOS : SETTLED_PERIOD_NANOS;
    if (changed || now - partsNanos > period) {
      parts = parts();
      partsNanos = now;
    }
    changed |= !parts.equals(partsBefore);
    changedNanos = changed ? now : changedNanos;
    return changed;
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
