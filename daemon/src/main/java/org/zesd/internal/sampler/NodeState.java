package org.zesd.internal.sampler;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.readings.Domain;
import org.zesd.internal.snapshot.DeviceFacts;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.snapshot.ProbeStatus;
import org.zesd.internal.wire.Identity;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;

/** The one place where the supervisor, the probe's replies and the sampler meet. */
public final class NodeState {
  private final Set<Domain> domains;
  private final Map<String, TrackedDevice> byKey = new LinkedHashMap<>();
  private final Map<Integer, TrackedDevice> byPosition = new HashMap<>();

  /** The positions that have not answered their last request. */
  private final Set<Integer> unanswered = new HashSet<>();

  /** Of those, the ones that this round waits for. One that missed a round is not waited for. */
  private final Set<Integer> awaited = new HashSet<>();

  private @Nullable ProbeSession session;
  private @Nullable ProbeStatus status;
  private boolean changed;

  /** The state at one moment. */
  record View(List<DeviceSnapshot> devices, ProbeStatus probe) {
    List<DeviceFacts> facts() {
      return devices.stream().map(DeviceSnapshot::facts).toList();
    }
  }

  /** Takes the domains that are to be read. */
  public NodeState(Set<Domain> domains) {
    this.domains = domains;
  }

  synchronized void attach(ProbeSession probe, List<Identity> found, ProbeStatus newStatus) {
    foundNothing(newStatus);
    for (Identity identity : found.stream().sorted(DeviceFacts.APPLICATION_ORDER).toList()) {
      String nextId = "ze" + byKey.size();
      TrackedDevice device =
          byKey.computeIfAbsent(identity.key(), key -> new TrackedDevice(nextId, identity));
      device.rediscovered(identity);
      byPosition.put(identity.position(), device);
    }
    session = probe;
    probe.onSamples(samples -> accept(probe, samples));
  }

  synchronized void foundNothing(ProbeStatus newStatus) {
    detach(newStatus);
    byKey.values().forEach(device -> device.rediscovered(null));
  }

  /** The devices stay as they were, and turn stale unless a new probe comes soon. */
  synchronized void detach(ProbeStatus newStatus) {
    session = null;
    status = newStatus;
    byPosition.clear();
    unanswered.clear();
    awaited.clear();
    changed = true;
    notifyAll();
  }

  private synchronized void accept(ProbeSession from, Reply.Samples samples) {
    TrackedDevice device = byPosition.get(samples.position());
    if (from == session && device != null) {
      device.accept(samples.domains());
      unanswered.remove(samples.position());
      if (awaited.remove(samples.position()) && awaited.isEmpty()) {
        notifyAll();
      }
    }
  }

  /** Waits for the next tick. Returns early, with true, when the probe has changed. */
  synchronized boolean awaitTick(long deadline) throws InterruptedException {
    while (status == null) {
      wait();
    }
    awaitUntil(deadline, () -> changed);
    boolean early = changed;
    changed = false;
    return early;
  }

  /** Asks every device for readings, and waits for the answers until the deadline. */
  void sample(long deadline) throws InterruptedException {
    ProbeSession probe;
    List<Integer> wanted = new ArrayList<>();
    synchronized (this) {
      probe = session;
      awaited.clear();
      for (int position : new TreeSet<>(byPosition.keySet())) {
        wanted.addAll(Collections.nCopies(position - wanted.size(), 0));
        wanted.add(domains.stream().mapToInt(Domain::bit).sum());
        if (unanswered.add(position)) {
          awaited.add(position);
        }
      }
    }
    if (probe != null) {
      probe.send(new Request.Read(wanted));
      awaitUntil(deadline, awaited::isEmpty);
    }
  }

  synchronized View view(Duration period) {
    long now = System.nanoTime();
    return new View(
        byKey.values().stream().map(device -> device.snapshot(now, period, domains)).toList(),
        requireNonNull(status));
  }

  private synchronized void awaitUntil(long deadline, BooleanSupplier done)
      throws InterruptedException {
    while (!done.getAsBoolean() && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }
}
