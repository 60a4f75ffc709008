package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.zesd.topology.Device;
import org.zesd.topology.Host;
import org.zesd.topology.Link;
import org.zesd.topology.PciAddress;
import org.zesd.topology.Resources;
import org.zesd.topology.Topology;

/** The published file, as real versions of hwloc read it. */
class HwlocConsumersIT extends Scenario {
  private static final Path HOSTS = CHECKOUT.resolve("../shared/hosts").normalize();
  private static final String IDENTIFYING = ".*(Serial|AssetTag).*|DMIProductUUID";
  private static final String NOT_EXPORTED = IDENTIFYING + "|ProcessName|LinuxCgroup";

  private static final Map<String, List<String>> HOST_FACTS = new ConcurrentHashMap<>();

  enum Simulated {
    AURORA("aurora", 6, 2),
    ARC("arc", 3, 0),
    LAPTOP("laptop", 2, 0);

    private final String base;
    private final int cards;
    private final int tiles;

    Simulated(String base, int cards, int tiles) {
      this.base = base;
      this.cards = cards;
      this.tiles = tiles;
    }

    List<String> names() {
      List<String> names = new ArrayList<>();
      for (int card = 0; card < cards; card++) {
        String name = "ze" + card;
        names.add(name);
        IntStream.range(0, tiles).forEach(tile -> names.add(name + "." + tile));
      }
      return names;
    }
  }

  /** Without the folder there is still one host, so that each node reports a skip. */
  static Stream<Arguments> nodesAndHosts() throws IOException {
    List<String> hosts = List.of("absent");
    if (Files.isDirectory(HOSTS)) {
      try (Stream<Path> files = Files.list(HOSTS)) {
        hosts =
            files
                .map(file -> file.getFileName().toString())
                .filter(name -> name.endsWith(".xml"))
                .sorted()
                .toList();
      }
    }
    return hosts.stream()
        .flatMap(host -> Stream.of(Simulated.values()).map(node -> Arguments.of(node, host)));
  }

  /** hwloc falls back to its minimal parser in silence, and only that one refuses a BOM. */
  @ParameterizedTest
  @EnumSource
  void eachVariantRunsTheParserThatItNames(Hwloc hwloc) throws IOException {
    String plain = Run.of("lstopo-no-graphics", "-i", "pu:2", "--of", "xml", "-").output();
    Path marked = Files.writeString(folder.resolve("bom.xml"), "\uFEFF" + plain);

    Run.Result lstopo = hwloc.reexport(marked).finish();

    if (hwloc.usesLibxml()) {
      assertThat(lstopo.succeeded().out()).contains("type=\"PU\"");
    } else {
      assertThat(lstopo.err()).contains("minimalistic parser");
    }
  }

  @ParameterizedTest
  @MethodSource("nodesAndHosts")
  void aNodeInAnotherHostLoadsAndLosesNothing(Simulated node, String hostName) throws Exception {
    Path host = sharedHost(hostName);
    byte[] export = graft(shared(node.base), Host.parse(Files.readAllBytes(host)).withoutSerials());

    assertGrafted(node, host, Files.write(folder.resolve("export.xml"), export));
  }

  /** The daemon's devices and links in another host, which saves a daemon for each pair. */
  private static byte[] graft(Zesd zesd, Host host) {
    List<Device> devices = new ArrayList<>();
    for (JsonNode card : zesd.devices()) {
      Device.Builder device =
          Device.builder(card.get("id").asText(), card.get("type").asText(), resources(card));
      card.get("tiles").forEach(tile -> device.tile(resources(tile)));
      PciAddress.parse(card.get("bdf").asText())
          .ifPresent(address -> device.pci(address, 0x8086, 0x0bd6));
      card.path("numa_nodes").valueStream().limit(1).forEach(node -> device.numaNode(node.asInt()));
      devices.add(device.build());
    }
    List<Link> links =
        zesd.json("/v1/fabric")
            .get("links")
            .valueStream()
            .map(
                link ->
                    Link.between(
                        link.get("a").asText(),
                        link.get("b").asText(),
                        link.get("bandwidth_bytes_per_second").asDouble()))
            .toList();
    return Topology.of(host, devices, links).toXml();
  }

  private static Resources resources(JsonNode part) {
    return Resources.of(UUID.fromString(part.get("uuid").asText())).withMemory("hbm", 1 << 30);
  }

  @ParameterizedTest
  @EnumSource
  void aNodeInThisMachineLoadsAndLosesNothing(Simulated node) {
    Zesd zesd = simulate(node(node.base, "host = none")).withCore().start();

    assertGrafted(node, thisMachine(), zesd.xml());
  }

  @Test
  void aDaemonOnOneCpuExportsTheWholeMachine() {
    List<Integer> cpus = AllowedCpus.atLeastTwo();
    Zesd zesd = simulate(node("arc", "host = none"));

    zesd.under(List.of("taskset", "-c", cpus.get(0).toString())).start();

    assertThat(AllowedCpus.of(zesd.process().pid())).containsExactly(cpus.get(0));
    assertThat(Run.of("hwloc-calc", "-i", zesd.xml().toString(), "all").output())
        .isEqualTo(Run.of("hwloc-calc", "--disallowed", "all").output());
    assertGrafted(Simulated.ARC, thisMachine(), zesd.xml());
  }

  @Test
  void anOddModelNameStaysOneValue() {
    String model = "\"A\\\"/><b c='d'>&amp;<!-- \\xc2\\xae\\xff\\x01\\x1b\\x7f\\t\\n ]]>Z\"";
    Zesd zesd = simulate(node("arc", "[device *]", "model = " + model)).start();

    for (Hwloc hwloc : Hwloc.values()) {
      HwlocView view = hwloc.read(zesd.xml());

      assertThat(view.levelZeroDevices()).hasSameElementsAs(Simulated.ARC.names());
      assertThat(view.infos("LevelZeroModel"))
          .as("%s", hwloc)
          .hasSize(3)
          .allSatisfy(
              value ->
                  assertThat(value)
                      .startsWith("A\"/><b c='d'>&amp;<!-- ")
                      .endsWith(" ]]>Z")
                      .matches("[ -~]+"));
    }
  }

  @Test
  void serialsAndAssetTagsAreExportedOnlyOnRequest() throws IOException {
    Path host = sharedHost("32em64t-2n8c+1mic.xml");
    List<String> ofTheHost = Hwloc.DEBIAN_LIBXML.read(host).infos(IDENTIFYING);
    assertThat(ofTheHost).contains("3667956F", "01115021");
    NodeFile node = node("arc", "[device 0000:03:00.0]", "serial = CARD-4711");
    Zesd zesd = simulate(node, "--host-xml", host.toString()).start();

    assertThat(Hwloc.DEBIAN_LIBXML.read(zesd.xml()).infos(IDENTIFYING)).isEmpty();
    assertThat(Files.readString(zesd.xml())).doesNotContain("3667956F", "01115021", "CARD-4711");

    zesd.close();
    zesd.flags("--show-serials").start();

    assertThat(Hwloc.DEBIAN_LIBXML.read(zesd.xml()).infos(IDENTIFYING))
        .containsAll(ofTheHost)
        .contains("CARD-4711");
  }

  @ParameterizedTest
  @CsvSource({"coral-ea-hwloc1.xml, mlx5_[01]", "cxlmem+dax.v3.xml, enp0s2"})
  void hostsOfOtherXmlVersionsLoad(String name, String nic) throws IOException {
    String saved =
        "\ufeff" + Files.readString(sharedHost("../hosts-v1-v3/" + name)).replace("\n", "\r\n");
    Path host = Files.writeString(folder.resolve("host.xml"), saved);
    Zesd zesd = simulate(node("arc"), "--host-xml", host.toString()).start();

    assertThat(column(zesd.json("/v1/placement?ranks=2").get("ranks"), "nic"))
        .hasSize(2)
        .allMatch(each -> each.matches(nic));
    for (Hwloc hwloc : Hwloc.values()) {
      assertThat(hwloc.read(zesd.xml()).levelZeroDevices())
          .containsExactlyInAnyOrder("ze0", "ze1", "ze2");
    }
  }

  private static void assertGrafted(Simulated node, Path host, Path export) {
    for (Hwloc hwloc : Hwloc.values()) {
      HwlocView view = hwloc.read(export);
      assertThat(view.levelZeroDevices())
          .as("devices under %s", hwloc)
          .containsExactlyInAnyOrderElementsOf(node.names());

      List<String> lost =
          new ArrayList<>(
              HOST_FACTS.computeIfAbsent(
                  hwloc + " " + host, key -> hwloc.read(host).hostFacts(NOT_EXPORTED)));
      assertThat(lost).anyMatch(fact -> fact.contains("type=PU"));
      Map<String, Integer> kept = new HashMap<>();
      view.hostFacts(NOT_EXPORTED).forEach(fact -> kept.merge(fact, 1, Integer::sum));
      lost.removeIf(fact -> kept.merge(fact, -1, Integer::sum) >= 0);
      assertThat(lost).as("lost from %s under %s", host, hwloc).isEmpty();
    }
  }

  private static Path sharedHost(String name) {
    assumeTrue(Files.isDirectory(HOSTS), "needs the host files in " + HOSTS);
    return HOSTS.resolve(name);
  }

  /** Without DIMMs, and without the devices that only a vendor's library can find. */
  private Path thisMachine() {
    Path xml = folder.resolve("machine.xml");
    Run.of("lstopo-no-graphics", "--disallowed", "--allow", "all", "--filter", "misc:none")
        .args("--of", "xml", xml.toString())
        .env("HWLOC_COMPONENTS", "-levelzero,-opencl,-gl,-cuda,-nvml,-rsmi")
        .output();
    return xml;
  }
}
