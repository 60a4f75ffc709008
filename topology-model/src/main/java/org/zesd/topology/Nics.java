package org.zesd.topology;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the adapters that MPI would use, and of those the ones nearest to a device. */
final class Nics {
  private static final String NETWORK = "2";
  private static final String OPEN_FABRICS = "3";
  private static final String PORT_ACTIVE = "4";
  private static final Pattern FABRIC_NAME =
      Pattern.compile("(hs[ni]|cxi|ib|bxi|hfi|opa|qib|ipath).*");

  /** The PCI classes of InfiniBand and of fabric controllers, and the makers of Slingshot. */
  private static final Pattern FABRIC_ADAPTER =
      Pattern.compile("(0207|0208|0c06) .*|\\p{XDigit}{4} \\[(17db:|1590:0371).*");

  /** The best come first, and hide all that follow. */
  private enum Kind {
    FABRIC,
    RDMA_ON_ETHERNET,
    ETHERNET,
    UNPLUGGED
  }

  private Nics() {}

  /** All are equally near in the tree. */
  static List<String> nearest(Host host, Element site) {
    List<Element> nics = best(host);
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

  /** One OS device for each adapter: its RDMA name if it has one, which is what MPI takes. */
  private static List<Element> best(Host host) {
    Map<Kind, List<Element>> byKind = new EnumMap<>(Kind.class);
    for (Element adapter : host.objects("PCIDev")) {
      List<Element> names =
          Stream.of(OPEN_FABRICS, NETWORK)
              .flatMap(
                  type ->
                      adapter.objects().stream().filter(os -> os.get("osdev_type").equals(type)))
              .toList();
      if (!names.isEmpty()) {
        byKind.computeIfAbsent(kindOf(adapter, names), kind -> new ArrayList<>()).add(names.get(0));
      }
    }
    return byKind.values().stream().findFirst().orElse(List.of());
  }

  private static Kind kindOf(Element adapter, List<Element> names) {
    List<String> ports =
        names.get(0).children().stream()
            .filter(info -> info.get("name").matches("Port[0-9]+State"))
            .map(info -> info.get("value"))
            .toList();
    if (!ports.isEmpty() && !ports.contains(PORT_ACTIVE)) {
      return Kind.UNPLUGGED;
    } else if (FABRIC_ADAPTER.matcher(adapter.get("pci_type")).matches()
        || names.stream()
            .anyMatch(
                os ->
                    os.get("subtype").matches("Slingshot|BXI")
                        || FABRIC_NAME.matcher(os.get("name")).matches())) {
      return Kind.FABRIC;
    }
    return names.get(0).get("osdev_type").equals(OPEN_FABRICS)
        ? Kind.RDMA_ON_ETHERNET
        : Kind.ETHERNET;
  }
}
