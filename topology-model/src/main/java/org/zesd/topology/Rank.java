package org.zesd.topology;

import java.util.List;
import java.util.Map;

/** What one rank may use. */
public final class Rank {
  private final List<Map.Entry<String, Locality>> targets;
  private final CpuSet cpus;
  private final boolean keepsCpus;

  private Rank(List<Map.Entry<String, Locality>> targets, CpuSet cpus, boolean keepsCpus) {
    this.targets = targets;
    this.cpus = cpus;
    this.keepsCpus = keepsCpus;
  }

  /**
   * A rank that gets a part of these CPUs.
   *
   * @param targets the id and locality of each device or tile that it may use
   * @throws IllegalArgumentException if there is no target
   */
  public static Rank of(List<Map.Entry<String, Locality>> targets, CpuSet cpus) {
    if (targets.isEmpty()) {
      throw new IllegalArgumentException("there is no device to place ranks on");
    }
    return new Rank(List.copyOf(targets), cpus, false);
  }

  /** The same rank, bound by its launcher. It keeps all its CPUs, and gets a device near them. */
  public Rank keepingItsCpus() {
    return new Rank(targets, cpus, true);
  }

  List<Map.Entry<String, Locality>> targets() {
    return targets;
  }

  CpuSet cpus() {
    return cpus;
  }

  boolean keepsCpus() {
    return keepsCpus;
  }
}
