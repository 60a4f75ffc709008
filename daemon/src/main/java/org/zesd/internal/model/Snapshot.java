package org.zesd.internal.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.zesd.topology.PciAddress;

/**
 * The node at one tick.
 *
 * @param nanos the same time on the monotonic clock
 * @param ready whether the first discovery and sampling round have ended
 * @param devices in the order of their ids
 * @param jobs those that run, and some that have ended
 * @param listedNanos up to when each origin that is in use vouches for its jobs; 0 if it does not
 * @param export null if there is no host topology, which a problem then explains
 */
public record Snapshot(
    Instant sampledAt,
    long nanos,
    boolean ready,
    List<DeviceSnapshot> devices,
    Numbering numbering,
    @Nullable NodeTopology export,
    List<Job> jobs,
    Map<Job.Origin, Long> listedNanos,
    ProbeStatus probe,
    List<Problem> problems) {

  public static Snapshot starting() {
    return new Snapshot(
        Instant.now(),
        System.nanoTime(),
        false,
        List.of(),
        Numbering.EMPTY,
        null,
        List.of(),
        Map.of(),
        ProbeStatus.STARTING,
        List.of());
  }

  /** As seen by a job whose cgroup holds only these devices. */
  public Snapshot only(Set<String> ids) {
    return new Snapshot(
        sampledAt,
        nanos,
        ready,
        devices.stream().filter(device -> ids.contains(device.id())).toList(),
        numbering.only(ids),
        export,
        jobs,
        listedNanos,
        probe,
        problems);
  }

  /** What {@code zesd health} asks. */
  public boolean isHealthy() {
    return !devices.isEmpty()
        && devices.stream().noneMatch(device -> device.health().state() == Health.State.CRITICAL)
        && problems.stream().noneMatch(problem -> problem.code().costsACard());
  }

  public Instant wallAt(long time) {
    return sampledAt.minusNanos(nanos - time);
  }

  public List<Job> runningJobs() {
    return jobs.stream().filter(Job::isRunning).toList();
  }

  public Optional<Problem> problem(ProblemCode code) {
    return problems.stream().filter(problem -> problem.code() == code).findFirst();
  }

  public Snapshot inPciOrder() {
    return new Snapshot(
        sampledAt,
        nanos,
        ready,
        devices,
        numbering.inPciOrder(),
        export,
        jobs,
        listedNanos,
        probe,
        problems);
  }

  /** The card of an SR-IOV function, if it is listed. */
  public Optional<DeviceSnapshot> cardOf(DeviceSnapshot function) {
    PciAddress card = function.identity().kernel().physicalFunction();
    return card == null
        ? Optional.empty()
        : devices.stream().filter(device -> card.equals(device.identity().address())).findFirst();
  }
}
