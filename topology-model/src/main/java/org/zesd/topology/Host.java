package org.zesd.topology;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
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
  private final Map<String, List<Element>> byType = new HashMap<>();
  private final Map<String, List<CpuSet>> cpuSets = new ConcurrentHashMap<>();

  private Host(Element document, long highestIndex) {
    this.document = document;
    this.highestIndex = highestIndex;
    document.walk(
        element -> {
          element.objects().forEach(child -> parents.put(child, element));
          if (element.isObject()) {
            byType.computeIfAbsent(element.get("type"), type -> new ArrayList<>()).add(element);
          }
          PciAddress.parse(element.get("pci_busid"))
              .ifPresent(address -> pciObjects.putIfAbsent(address, element));
        });
  }

  /** Reads hwloc XML of version 2 or 3. Level Zero devices in it are left out, to be replaced. */
  public static Host parse(byte[] xml) throws InvalidHostException {
    if (xml.length > MAX_BYTES) {
      throw new InvalidHostException(
          "it is larger than 4 MiB", "export less, with: lstopo-no-graphics --no-icaches --of xml");
    }
    Element document = Version3.asVersion2(XmlReader.read(xml));
    AtomicLong highestIndex = new AtomicLong(HostValidator.validate(document));
    Element numbered = numbered(document.without(Host::isReplaced), highestIndex);
    return new Host(numbered, highestIndex.get());
  }

  /** The same XML, however it was saved, laid out so that both of hwloc's parsers read it. */
  public static byte[] asPlainXml(byte[] xml) throws InvalidHostException {
    return XmlWriter.write(XmlReader.read(xml));
  }

  /** hwloc numbers objects that lack a {@code gp_index} from 1, which would collide with ours. */
  private static Element numbered(Element element, AtomicLong highestIndex) {
    Element own =
        element.isObject() && element.get("gp_index").isEmpty()
            ? element.with("gp_index", Long.toString(highestIndex.incrementAndGet()))
            : element;
    List<Element> children =
        element.children().stream().map(child -> numbered(child, highestIndex)).toList();
    return children.equals(element.children()) ? own : own.withChildren(children);
  }

  /** A copy without serial numbers, asset tags and the machine's UUID. */
  public Host withoutSerials() {
    return new Host(
        document.without(e -> e.name().equals("info") && IDENTIFYING.matcher(e.get("name")).find()),
        highestIndex);
  }

  /** All the CPUs that jobs may have. */
  public CpuSet cpus() {
    String allowed = machine().get("allowed_cpuset");
    return CpuSet.parseMask(allowed.isEmpty() ? machine().get("cpuset") : allowed);
  }

  public Locality locality(Device device) {
    return new Locality(this, Site.of(device, this).parent());
  }

  /** What the host has at the device's address, if that is not the device. */
  public Optional<String> conflict(Device device) {
    return Optional.ofNullable(Site.of(device, this).conflict());
  }

  /**
   * Spreads ranks evenly over devices or tiles, in order, and gives each its own nearby cores.
   *
   * @param targets the id and locality of each device or tile to use
   * @param owned the CPUs that the job may use
   * @throws IllegalArgumentException if there is no target, or there are fewer CPUs than ranks
   */
  public List<Placement> place(List<Map.Entry<String, Locality>> targets, int ranks, CpuSet owned) {
    return place(Collections.nCopies(ranks, Rank.of(targets, owned)));
  }

  /**
   * Places ranks that may differ in their devices and CPUs. Those that have the same CPUs share
   * them out.
   *
   * @throws IllegalArgumentException if there are fewer such CPUs than ranks
   */
  public List<Placement> place(List<Rank> ranks) {
    return Placer.place(this, ranks);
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

  /** The object itself, and all above it. */
  List<Element> ancestors(Element object) {
    List<Element> path = new ArrayList<>();
    for (Element at = object; at != null; at = parents.get(at)) {
      path.add(at);
    }
    return path;
  }

  List<Element> objects(String type) {
    return byType.getOrDefault(type, List.of());
  }

  /** What these CPUs have of each object of a type that they touch. */
  List<CpuSet> parts(String type, CpuSet owned) {
    return cpuSets(type).stream().filter(owned::intersects).map(owned::intersection).toList();
  }

  /** Whole cores, or single hardware threads if there are more ranks than cores. */
  List<CpuSet> unitsFor(int ranks, CpuSet owned) {
    List<CpuSet> cores = parts("Core", owned);
    return cores.size() >= ranks ? cores : parts("PU", owned);
  }

  /** The CPUs of each kind of core, the fastest first. */
  List<CpuSet> kinds() {
    return cpuSets.computeIfAbsent(
        "cpukind",
        key -> {
          // Cores of one type can differ a little in their top speed, and still are one kind.
          Map<String, CpuSet> byType = new LinkedHashMap<>();
          for (Element kind : document.children()) {
            if (kind.name().equals("cpukind")) {
              String type = kind.infoValue("CoreType");
              byType.merge(
                  type.isEmpty() ? kind.get("cpuset") : type,
                  CpuSet.parseMask(kind.get("cpuset")),
                  CpuSet::union);
            }
          }
          List<CpuSet> kinds = new ArrayList<>(byType.values());
          Collections.reverse(kinds);
          return kinds;
        });
  }

  /** The CPUs of each object of a type. Every rank of a launch asks, so they are parsed once. */
  List<CpuSet> cpuSets(String type) {
    return cpuSets.computeIfAbsent(
        type,
        key ->
            objects(type).stream().map(object -> CpuSet.parseMask(object.get("cpuset"))).toList());
  }
}
