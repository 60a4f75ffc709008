package org.zesd.internal.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Part;

/**
 * A job that a scheduler says holds devices of this node.
 *
 * @param run tells this run from others with the same id
 * @param startNanos on the monotonic clock
 * @param endNanos null while it runs
 * @param pod null unless it is one
 * @param faults why its report cannot be complete
 * @param namesUnknownDevices whether it holds more than the daemon has found so far
 */
public record Job(
    String id,
    String run,
    Kind kind,
    Owner owner,
    long startNanos,
    @Nullable Long endNanos,
    List<Holding> holdings,
    @Nullable Pod pod,
    List<String> faults,
    boolean namesUnknownDevices) {
  /** Where the daemon learns of jobs. */
  public enum Origin {
    FOLDER,
    KUBELET
  }

  /** What is known of a job's two ends. */
  public enum Kind {
    /** It runs for as long as its file is there. */
    PLAIN,
    /** The prolog and the epilog tell of it. Its file stays if the epilog never runs. */
    HOOKED,
    POD,
    /** Its epilog never ran, so it ended at some time before {@code endNanos}. */
    ABANDONED,
    /** Only its epilog ran. */
    UNANNOUNCED,
    /** Its times mean nothing on this boot's clock. */
    EARLIER_BOOT;

    public Origin origin() {
      return this == POD ? Origin.KUBELET : Origin.FOLDER;
    }
  }

  /** A Kubernetes pod, with what each of its containers holds. */
  public record Pod(String namespace, String name, Map<String, List<Holding>> containers) {}

  /**
   * Whose job it is, as far as the scheduler says.
   *
   * @param leader the id of the heterogeneous job that it is a part of
   * @param sluid what Slurm 26.05 calls it in its cgroup
   */
  public record Owner(
      @Nullable Long uid,
      @Nullable String user,
      @Nullable String account,
      @Nullable String partition,
      @Nullable String leader,
      @Nullable String sluid) {}

  /** A card, or one of its tiles. */
  public record Holding(String deviceId, Part part) {
    public static Holding of(Target target) {
      return new Holding(target.device().id(), target.part());
    }

    public boolean overlaps(Holding other) {
      return deviceId.equals(other.deviceId)
          && (!part.onTile() || !other.part.onTile() || part.equals(other.part));
    }
  }

  public static String key(String id, String run) {
    return id + " " + run;
  }

  public String key() {
    return key(id, run);
  }

  public Job endedAt(long nanos) {
    return new Job(
        id,
        run,
        kind,
        owner,
        startNanos,
        Math.max(startNanos, nanos),
        holdings,
        pod,
        faults,
        namesUnknownDevices);
  }

  public boolean isRunning() {
    return endNanos == null;
  }

  public boolean holdsAnyOf(Target target) {
    return holdings.stream().anyMatch(Holding.of(target)::overlaps);
  }

  /** Whether the two hold the same tile of a device, or one of them holds all of it. */
  public boolean shares(Job other, String deviceId) {
    return !id.equals(other.id)
        && holdings.stream()
            .filter(own -> own.deviceId.equals(deviceId))
            .anyMatch(own -> other.holdings.stream().anyMatch(own::overlaps));
  }

  /** No two of them overlap, and a card stands for all its tiles. */
  public List<Target> targets(Snapshot snapshot) {
    Set<String> ids =
        Target.all(snapshot.devices()).stream()
            .filter(
                target ->
                    holdings.contains(Holding.of(target))
                        || (!target.tiles().isEmpty()
                            && target.tiles().stream()
                                .map(Holding::of)
                                .allMatch(holdings::contains)))
            .map(Target::id)
            .collect(Collectors.toSet());
    Set<String> charged = JobView.ofNode(snapshot).charged(Optional.of(ids));
    return Target.merged(
        Target.all(snapshot.devices()).stream()
            .filter(each -> charged.contains(each.id()))
            .toList());
  }
}
