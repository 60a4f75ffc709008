package org.zesd.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What is near a device. */
public final class Locality {
  private static final String NETWORK = "2";
  private static final String OPEN_FABRICS = "3";
  private static final Pattern FABRIC_NAME = Pattern.compile("(hsn|cxi|ib|bxi).*");

  private final CpuSet cpus;
  private final CpuSet numaNodes;
  private final List<String> nics;

  Locality(Host host, Element site) {
    Element near = host.cpuAncestor(site);
    cpus = CpuSet.parseMask(near.get("cpuset"));
    numaNodes = CpuSet.parseMask(near.get("nodeset"));
    nics = nearest(host, site, nicsOf(host));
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

  /** One OS device for each adapter: its RDMA name if it has one, which is what MPI takes. */
  private static List<Element> nicsOf(Host host) {
    List<Element> all = new ArrayList<>();
    for (Element adapter : host.objects("PCIDev")) {
      Stream.of(OPEN_FABRICS, NETWORK)
          .flatMap(
              type ->
                  adapter.objects().stream()
                      .filter(device -> device.get("osdev_type").equals(type)))
          .findFirst()
          .ifPresent(all::add);
    }
    List<Element> ofFabric = all.stream().filter(Locality::isOfFabric).toList();
    return ofFabric.isEmpty() ? all : ofFabric;
  }

  private static boolean isOfFabric(Element nic) {
    return nic.get("osdev_type").equals(OPEN_FABRICS)
        || nic.get("subtype").equals("Slingshot")
        || FABRIC_NAME.matcher(nic.get("name")).matches();
  }

  private static List<String> nearest(Host host, Element site, List<Element> nics) {
    for (Element ancestor : host.ancestors(site)) {
      List<String> below =
          nics.stream()
              .filter(nic -> host.ancestors(nic).contains(ancestor))
              .map(nic -> nic.get("name"))
              .toList();
      if (!below.isEmpty()) {
        return below;
      }
    }
    return List.of();
  }
}
