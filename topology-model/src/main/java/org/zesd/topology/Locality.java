package org.zesd.topology;

import java.util.List;

/** What is near a device. */
public final class Locality {
  private final CpuSet numaNodes;
  private final List<String> nics;
  private final CpuSet cpus;
  private final CpuSet socket;

  Locality(Host host, Element site) {
    Element near = host.cpuAncestor(site);
    cpus = CpuSet.parseMask(near.get("cpuset"));
    socket =
        CpuSet.parseMask(
            host.ancestors(near).stream()
                .filter(object -> object.is("Package"))
                .findFirst()
                .orElse(near)
                .get("cpuset"));
    numaNodes = CpuSet.parseMask(near.get("nodeset"));
    nics = Nics.nearest(host, site);
  }

  public CpuSet cpus() {
    return cpus;
  }

  public CpuSet numaNodes() {
    return numaNodes;
  }

  /** The NICs that are nearest in the tree, all equally so. A fabric's NICs hide all others. */
  public List<String> nics() {
    return nics;
  }

  /** The CPUs of its package, or its nearest if it belongs to none. */
  CpuSet socket() {
    return socket;
  }
}
