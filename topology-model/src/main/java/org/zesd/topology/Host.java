package org.zesd.topology;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The host half of a topology: packages, NUMA nodes, caches, the PCI tree and NICs. */
public final class Host {
  /** The size of the largest document that is accepted. */
  public static final int MAX_BYTES = 4 << 20;

  private static final Pattern IDENTIFYING = Pattern.compile("Serial|AssetTag|^DMIProductUUID$");

  /** These describe the process that exported the file, not the node. */
  private static final Set<String> OF_THE_EXPORTER = Set.of("ProcessName", "LinuxCgroup");

  private final Element document;
  private final long highestIndex;
  private final IdentityHashMap<Element, Element> parents = new IdentityHashMap<>();
  private final Map<PciAddress, Element> pciObjects = new HashMap<>();

  private Host(Element document, long highestIndex) {
    this.document = document;
    this.highestIndex = highestIndex;
    document.walk(
        element -> {
          element.objects().forEach(child -> parents.put(child, element));
          PciAddress.parse(element.get("pci_busid"))
              .ifPresent(address -> pciObjects.putIfAbsent(address, element));
        });
  }

  /** Reads hwloc XML of version 2. Level Zero devices in it are left out, to be replaced. */
  public static Host parse(byte[] xml) throws InvalidHostException {
    if (xml.length > MAX_BYTES) {
      throw new InvalidHostException(
          "it is larger than 4 MiB", "export less, with: lstopo-no-graphics --no-icaches --of xml");
    }
    Element document = XmlReader.read(xml);
    long highestIndex = HostValidator.validate(document);
    return new Host(document.without(Host::isReplaced), highestIndex);
  }

  /** A copy without serial numbers, asset tags and the machine's UUID. */
  public Host withoutSerials() {
    return new Host(
        document.without(e -> e.name().equals("info") && IDENTIFYING.matcher(e.get("name")).find()),
        highestIndex);
  }

  private static boolean isReplaced(Element element) {
    String name = element.get("name");
    return switch (element.name()) {
      case "object" ->
          element.is("OSDev")
              && (element.get("subtype").equals("LevelZero") || name.matches("ze[0-9.]+"));
      case "info" -> OF_THE_EXPORTER.contains(name) || name.startsWith("Zesd");
      default -> name.equals("XeLinkBandwidth");
    };
  }

  Element document() {
    return document;
  }

  Element machine() {
    return document.objects().get(0);
  }

  /** Counts the replaced objects too: a matrix that names one must not come to mean another. */
  long highestIndex() {
    return highestIndex;
  }

  Optional<Element> pciObject(PciAddress address) {
    return Optional.ofNullable(pciObjects.get(address));
  }

  /** The nearest object, from this one upwards, that holds CPUs and may hold I/O objects. */
  Element cpuAncestor(Element object) {
    Element at = object;
    while (at.get("cpuset").isEmpty() || at.is("NUMANode") || at.is("MemCache")) {
      at = requireNonNull(parents.get(at));
    }
    return at;
  }

  List<Element> objects(String type) {
    List<Element> found = new ArrayList<>();
    document.walk(
        element -> {
          if (element.is(type)) {
            found.add(element);
          }
        });
    return found;
  }
}
