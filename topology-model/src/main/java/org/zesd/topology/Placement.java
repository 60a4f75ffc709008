package org.zesd.topology;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where one rank runs. */
public final class Placement {
  private final String id;
  private final CpuSet cpus;
  private final int cores;
  private final @Nullable String nic;

  Placement(String id, CpuSet cpus, int cores, @Nullable String nic) {
    this.cores = cores;
    this.id = id;
    this.cpus = cpus;
    this.nic = nic;
  }

  /** The id of its device or tile. */
  public String id() {
    return id;
  }

  /** CPUs that no other rank has. */
  public CpuSet cpus() {
    return cpus;
  }

  /** How many cores those CPUs are on. */
  public int cores() {
    return cores;
  }

  public Optional<String> nic() {
    return Optional.ofNullable(nic);
  }
}
