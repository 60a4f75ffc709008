package org.zesd.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a good plan is, held against seeded jobs on every host file that there is. */
class GoodPlanTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("zesd.checkout"));
  private static final Path SHARED = CHECKOUT.resolve("../shared/hosts");
  private static final Path OWN = CHECKOUT.resolve("l0-bindings/src/main/simulator/nodes");
  private static final int JOBS = 150;

  /** Without the shared folder, that is listed itself, so that its test reports a skip. */
  static Stream<Path> hosts() throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path folder : List.of(OWN, SHARED)) {
      try (Stream<Path> all =
          Files.isDirectory(folder)
              ? Files.list(folder)
              : Stream.of(folder.resolve("absent.xml"))) {
        all.filter(file -> file.toString().endsWith(".xml")).sorted().forEach(files::add);
      }
    }
    return files.stream();
  }

  private static Host read(Path file) throws Exception {
    assumeTrue(Files.exists(file), "needs the host files in " + SHARED);
    return Host.parse(Files.readAllBytes(file));
  }

  /**
   * Cards of one or two tiles, each on a NUMA node or in the place of one of the host's PCI
   * devices.
   */
  private static List<Map.Entry<String, Locality>> targets(Host host, Random random) {
    List<Element> sites = new ArrayList<>(host.objects("NUMANode"));
    sites.addAll(random.nextBoolean() ? host.objects("PCIDev") : List.of());
    List<Map.Entry<String, Locality>> targets = new ArrayList<>();
    int tiles = 1 + random.nextInt(2);
    for (int card = random.nextInt(8); card >= 0; card--) {
      Locality locality = new Locality(host, sites.get(random.nextInt(sites.size())));
      for (int tile = 0; tile < tiles; tile++) {
        targets.add(Map.entry("ze" + card + "." + tile, locality));
      }
    }
    return targets;
  }

  private static CpuSet some(Host host, Random random) {
    List<CpuSet> units = host.parts(random.nextBoolean() ? "Core" : "PU", host.cpus());
    int from = random.nextBoolean() ? 0 : random.nextInt(units.size());
    int to = random.nextBoolean() ? units.size() : random.nextInt(from, units.size()) + 1;
    boolean holes = random.nextBoolean();
    return units.subList(from, to).stream()
        .filter(unit -> !holes || random.nextInt(4) > 0)
        .reduce(units.get(from), CpuSet::union);
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void ranksThatShareAJobsCpus(Path file) throws Exception {
    Host host = read(file);
    for (int seed = 0; seed < JOBS; seed++) {
      Random random = new Random(seed * 7919L);
      List<Map.Entry<String, Locality>> targets = targets(host, random);
      CpuSet owned = some(host, random);
      int ranks = (int) Math.pow((double) owned.stream().count() + 1, random.nextDouble());

      List<Placement> plan = host.place(targets, ranks, owned);

      Map<String, Locality> near =
          targets.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
      String job = "seed " + seed + ": " + ranks + " ranks on " + owned;
      List<CpuSet> units = host.unitsFor(ranks, owned);
      List<CpuSet> free =
          units.stream()
              .filter(unit -> plan.stream().noneMatch(rank -> rank.cpus().intersects(unit)))
              .toList();
      assertThat(plan)
          .as(job)
          .hasSize(ranks)
          .allMatch(rank -> !rank.cpus().isEmpty() && rank.cpus().without(owned).isEmpty());
      assertThat(units)
          .as("no core twice; " + job)
          .allMatch(
              unit -> plan.stream().filter(rank -> rank.cpus().intersects(unit)).count() <= 1);
      Map<String, Long> loads = assertEven(plan, near.keySet(), job);
      for (Placement rank : plan) {
        Locality own = near.get(rank.id());
        for (CpuSet circle : List.of(own.cpus(), own.socket())) {
          if (!rank.cpus().without(circle).isEmpty()) {
            assertThat(free)
                .as("no far core while a near one is free; " + job)
                .noneMatch(circle::intersects);
          }
        }
        if (!rank.cpus().intersects(own.socket())) {
          assertThat(near.keySet())
              .as("no far card while a near one is free; " + job)
              .noneMatch(
                  id ->
                      !loads.containsKey(id)
                          && !near.get(id).socket().intersects(own.socket())
                          && near.get(id).socket().intersects(rank.cpus()));
        }
        assertThat(rank.nic().stream())
            .as(job)
            .hasSize(Math.min(1, own.nics().size()))
            .isSubsetOf(own.nics());
      }
    }
  }

  private static Map<String, Long> assertEven(
      List<Placement> plan, Set<String> targets, String job) {
    Map<String, Long> loads =
        plan.stream().collect(Collectors.groupingBy(Placement::id, Collectors.counting()));
    assertThat(loads.keySet()).as(job).isSubsetOf(targets);
    long least = plan.size() / targets.size();
    assertThat(targets)
        .as("no tile shared while another idles; " + job)
        .allSatisfy(id -> assertThat(loads.getOrDefault(id, 0L)).isBetween(least, least + 1));
    return loads;
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void ranksThatTheLauncherHasBound(Path file) throws Exception {
    Host host = read(file);
    for (int seed = 0; seed < JOBS; seed++) {
      Random random = new Random(seed * 7919L);
      List<Map.Entry<String, Locality>> targets = targets(host, random);
      List<CpuSet> cores = new ArrayList<>(host.parts("Core", some(host, random)));
      Collections.shuffle(cores, random);
      List<CpuSet> bound = cores.subList(0, 1 + random.nextInt(Math.min(cores.size(), 24)));

      List<Placement> plan =
          host.place(bound.stream().map(cpus -> Rank.of(targets, cpus).keepingItsCpus()).toList());

      Map<String, Locality> near =
          targets.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
      assertThat(plan).map(Placement::cpus).isEqualTo(bound);
      Map<String, Long> loads = assertEven(plan, near.keySet(), "seed " + seed);
      assertThat(plan)
          .filteredOn(rank -> !near.get(rank.id()).socket().intersects(rank.cpus()))
          .as("no far card while a near one is free; seed " + seed)
          .allMatch(
              rank ->
                  near.keySet().stream()
                      .noneMatch(
                          id ->
                              !loads.containsKey(id)
                                  && near.get(id).socket().intersects(rank.cpus())));
    }
  }

  private static List<Map.Entry<String, Locality>> on(Host host, int... numaNodes) {
    return IntStream.range(0, numaNodes.length)
        .mapToObj(
            card ->
                Map.entry(
                    "ze" + card, new Locality(host, host.objects("NUMANode").get(numaNodes[card]))))
        .toList();
  }

  @Test
  void slingshotAndInfinibandHideEthernet() throws Exception {
    Host tioga = read(SHARED.resolve("eas-tioga.xml"));
    assertThat(tioga.place(on(tioga, 0, 1, 2, 3), 8, tioga.cpus()))
        .map(rank -> rank.nic().orElseThrow())
        .containsOnly("hsi0", "hsi1", "hsi2", "hsi3");

    Host azure = read(SHARED.resolve("test-topo.xml"));
    assertThat(azure.place(on(azure, 0, 1, 2, 3), 8, azure.cpus()))
        .map(rank -> rank.nic().orElseThrow())
        .containsOnly("mlx5_ib0");
  }

  /** mpibind gives each task of a GPU an equal part of the NUMA node of that GPU. */
  @Test
  void ranksTakeTheirGpusNumaNodeAsMpibindDoesAndThenItsSocket() throws Exception {
    Host tioga = read(SHARED.resolve("eas-tioga.xml"));
    assertThat(tioga.place(on(tioga, 0, 0, 1, 1, 2, 2, 3, 3), 8, tioga.cpus()))
        .map(rank -> rank.cpus().toString())
        .containsExactly(
            "0-7,64-71",
            "8-15,72-79",
            "16-23,80-87",
            "24-31,88-95",
            "32-39,96-103",
            "40-47,104-111",
            "48-55,112-119",
            "56-63,120-127");

    Host azure = read(SHARED.resolve("test-topo.xml"));
    List<Map.Entry<String, Locality>> last = on(azure, azure.objects("NUMANode").size() - 1);
    Locality gpu = last.get(0).getValue();
    int ranks = azure.parts("Core", gpu.cpus()).size() + 1;
    CpuSet used =
        azure.place(last, ranks, azure.cpus()).stream()
            .map(Placement::cpus)
            .reduce(CpuSet.EMPTY, CpuSet::union);
    assertThat(gpu.socket()).isNotIn(gpu.cpus(), azure.cpus());
    assertThat(used.without(gpu.socket())).isEqualTo(CpuSet.EMPTY);
    assertThat(gpu.cpus().without(used)).isEqualTo(CpuSet.EMPTY);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void ranksGetEqualSharesAndNoFastCoreIdlesForASlowOne(int ranks) throws Exception {
    Host host = read(SHARED.resolve("Intel-RaptorLake-Corei7-1370P.xml"));
    CpuSet fast = CpuSet.parse("0-11");

    List<Placement> plan = host.place(on(host, 0), ranks, host.cpus());
    assertThat(plan)
        .allMatch(rank -> rank.cores() == 14 / ranks)
        .allMatch(
            rank ->
                Math.abs(host.parts("Core", rank.cpus().intersection(fast)).size() - 6.0 / ranks)
                    < 1);
    assertThat(plan.stream().map(Placement::cpus).reduce(fast, CpuSet::without))
        .isEqualTo(CpuSet.EMPTY);
  }

  @Test
  void fourRanksOnTwoFastEightSlowAndTwoLowPowerCoresUseTheFastOnes() throws Exception {
    String xml =
        Files.readString(CHECKOUT.resolve("l0-bindings/src/main/simulator/nodes/aurora.xml"))
            .replace(
                "</topology>",
                "<cpukind cpuset=\"0x00000c00\"/><cpukind cpuset=\"0x000003fc\"/><cpukind cpuset=\"0x00000003\"/></topology>");
    Host host = Host.parse(xml.getBytes(StandardCharsets.UTF_8));

    assertThat(host.place(on(host, 0), 4, CpuSet.parse("0-11")))
        .map(rank -> rank.cpus().toString())
        .containsExactly("0,2-3", "1,4-5", "6-7,10", "8-9,11");
  }
}
