package org.zesd.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;

/** Seeded random cases; the repetition's number is the seed. */
class PropertiesTest {
  private static final int CASES = 50;

  private static BitSet bits(Random random) {
    BitSet bits = new BitSet();
    for (int runs = random.nextInt(8); runs > 0; runs--) {
      int first = random.nextInt(600);
      bits.set(first, first + 1 + random.nextInt(70));
    }
    return bits;
  }

  private static CpuSet listed(IntStream cpus) {
    return CpuSet.parse(cpus.mapToObj(Integer::toString).collect(joining(",")));
  }

  private static String mask(BitSet bits) {
    StringJoiner words = new StringJoiner(",");
    for (int word = bits.length() / 32; word >= 0; word--) {
      long[] value = bits.get(32 * word, 32 * word + 32).toLongArray();
      words.add(value.length == 0 ? "" : "0x%08x".formatted(value[0]));
    }
    return words.toString();
  }

  @RepeatedTest(CASES)
  void cpuSetsAgreeWithBitSetsInBothSpellings(RepetitionInfo seed) {
    Random random = new Random(seed.getCurrentRepetition() * 7919L);
    BitSet a = bits(random);
    BitSet b = bits(random);
    CpuSet set = listed(a.stream());

    assertThat(set.stream().toArray()).isEqualTo(a.stream().toArray());
    assertThat(CpuSet.parse(set.toString())).isEqualTo(set);
    assertThat(CpuSet.parseMask(mask(a))).isEqualTo(set);
    assertThat(set.intersection(listed(b.stream()))).isEqualTo(listed(a.stream().filter(b::get)));
    assertThat(set.union(listed(b.stream())))
        .isEqualTo(listed(IntStream.concat(a.stream(), b.stream())));
  }

  @RepeatedTest(CASES)
  void addressesKeepTheirPartsAndTheirOrder(RepetitionInfo seed) {
    Random random = new Random(seed.getCurrentRepetition() * 7919L);
    int domain = random.nextInt() >>> random.nextInt(32);
    int bus = random.nextInt(255);
    int device = random.nextInt(32);
    int function = random.nextInt(8);
    PciAddress address = PciAddress.of(domain, bus, device, function);

    assertThat(address).hasToString("%04x:%02x:%02x.%d".formatted(domain, bus, device, function));
    assertThat(PciAddress.parse(address.toString().toUpperCase(Locale.ROOT))).hasValue(address);
    assertThat(address).isLessThan(PciAddress.of(domain, bus + 1, 0, 0));
  }

  /** Packages of random sizes, each with a NUMA node and cores of two threads. */
  private static Host host(Random random) throws InvalidHostException {
    StringBuilder packages = new StringBuilder();
    int cpu = 0;
    for (int index = 0, count = 1 + random.nextInt(4); index < count; index++) {
      int first = cpu;
      StringBuilder cores =
          new StringBuilder(object("NUMANode\" os_index=\"" + index, first, first + 1, ""));
      for (int core = random.nextInt(12); core >= 0; core--, cpu += 2) {
        cores.append(
            object(
                "Core",
                cpu,
                cpu + 2,
                object("PU", cpu, cpu + 1, "") + object("PU", cpu + 1, cpu + 2, "")));
      }
      packages.append(object("Package", first, cpu, cores.toString()));
    }
    return Host.parse(
        ("<topology version=\"2.0\">"
                + object("Machine", 0, cpu, packages.toString())
                + "</topology>")
            .getBytes(UTF_8));
  }

  private static String object(String type, int first, int end, String children) {
    BitSet cpus = new BitSet();
    cpus.set(first, end);
    return "<object type=\"" + type + "\" cpuset=\"" + mask(cpus) + "\">" + children + "</object>";
  }

  private static Device device(int index, Random random, String model) {
    return Device.builder("ze" + index, "gpu", Resources.of(new UUID(index, 0)))
        .text(Device.Text.MODEL, model)
        .pci(PciAddress.of(0, index, 0, 0), 0x8086, 1)
        .numaNode(random.nextInt(5))
        .build();
  }

  @RepeatedTest(CASES)
  void anExportReadsBackAsItselfWhateverTheModelIsCalled(RepetitionInfo seed) throws Exception {
    Random random = new Random(seed.getCurrentRepetition() * 7919L);
    String model = random.ints(40, 0, 160).mapToObj(Character::toString).collect(joining());
    List<Device> devices = List.of(device(0, random, model), device(1, random, "<&\"'>"));
    List<Link> links = List.of(Link.between("ze0", "ze1", 2e9));
    byte[] first = Topology.of(host(random), devices, links).toXml();

    List<String> models = new ArrayList<>();
    XmlReader.read(first)
        .walk(
            element ->
                models.add(
                    element.get("name").equals("LevelZeroModel") ? element.get("value") : ""));
    assertThat(models)
        .contains(model.replaceAll("[\\x00-\\x1f]", " ").replaceAll("[^ -~]", "?"), "<&\"'>");
    assertThat(XmlWriter.write(XmlReader.read(first))).isEqualTo(first);
    assertThat(withoutIndexes(Topology.of(Host.parse(first), devices, links).toXml()))
        .isEqualTo(withoutIndexes(first));
  }

  private static String withoutIndexes(byte[] xml) {
    return new String(xml, UTF_8).replaceAll("gp_index=\"\\d+\"|<indexes.*", "");
  }

  @RepeatedTest(CASES)
  void ranksAreSpreadEvenlyOverCpusOfTheirOwn(RepetitionInfo seed) throws Exception {
    Random random = new Random(seed.getCurrentRepetition() * 7919L);
    Host host = host(random);
    CpuSet owned = listed(host.cpus().stream().filter(cpu -> cpu == 0 || random.nextInt(4) > 0));
    int ranks = 1 + random.nextInt((int) owned.stream().count());
    List<Map.Entry<String, Locality>> targets =
        IntStream.rangeClosed(0, random.nextInt(6))
            .mapToObj(index -> Map.entry("ze" + index, host.locality(device(index, random, ""))))
            .toList();

    List<Placement> placements = host.place(targets, ranks, owned);

    assertThat(placements).hasSize(ranks).noneMatch(placement -> placement.cpus().isEmpty());
    assertThat(placements.stream().flatMap(placement -> placement.cpus().stream().boxed()))
        .doesNotHaveDuplicates()
        .isSubsetOf(owned.stream().boxed().toList());
    assertThat(
            placements.stream()
                .collect(Collectors.groupingBy(Placement::id, Collectors.counting()))
                .values())
        .allSatisfy(
            count ->
                assertThat(count)
                    .isBetween((long) ranks / targets.size(), (long) ranks / targets.size() + 1));
  }
}
