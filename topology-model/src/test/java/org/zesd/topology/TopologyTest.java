package org.zesd.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TopologyTest {
  private static final String HOST =
      """
      <topology version="2.0">
        <object type="Machine" cpuset="0x3" nodeset="0x3" gp_index="1">
          <info name="DMIBoardSerial" value="secret"/>
          <object type="Package" cpuset="0x1" nodeset="0x1" gp_index="2">
            <object type="NUMANode" os_index="0" cpuset="0x1" nodeset="0x1" gp_index="3"/>
            <object type="PCIDev" gp_index="4" pci_busid="0000:18:00.0" pci_type="0380 [8086:0bd6] [8086:0000] 2f">
              <object type="OSDev" gp_index="9" name="ze7" subtype="LevelZero" osdev_type="5"/>
            </object>
            <object type="PCIDev" gp_index="5" pci_busid="0000:19:00.0" pci_type="0200 [8086:1521] [8086:0000] 01"/>
          </object>
          <object type="Package" cpuset="0x2" nodeset="0x2" gp_index="6">
            <object type="NUMANode" os_index="1" cpuset="0x2" nodeset="0x2" gp_index="7"/>
          </object>
        </object>
      </topology>
      """;

  private static Device.Builder card(String address) {
    Resources resources = Resources.of(new UUID(1, 0)).withMemory("hbm", 2048);
    return Device.builder("ze0", "gpu", resources)
        .tile(Resources.of(new UUID(1, 1)))
        .pci(PciAddress.parse(address).orElseThrow(), 0x8086, 0x0bd6);
  }

  private static Topology topology(Device device) throws InvalidHostException {
    return Topology.of(
        Host.parse(HOST.getBytes(UTF_8)).withoutSerials(), List.of(device), List.of());
  }

  /** The types of the objects above an OS device, each with its index. */
  private static List<String> pathTo(String name, Element from) {
    for (Element child : from.objects()) {
      List<String> below = pathTo(name, child);
      if (child.get("name").equals(name) || !below.isEmpty()) {
        return Stream.concat(Stream.of(child.get("type") + child.get("gp_index")), below.stream())
            .toList();
      }
    }
    return List.of();
  }

  @Test
  void aDeviceReplacesTheOneAtItsAddress() throws Exception {
    byte[] xml = topology(card("18:00.0").build()).toXml();

    assertThat(pathTo("ze0.0", XmlReader.read(xml)))
        .containsExactly("Machine1", "Package2", "PCIDev4", "OSDev10", "OSDev11");
    assertThat(new String(xml, UTF_8))
        .doesNotContain("ze7", "secret")
        .contains(
            "\"LevelZeroHBMSize\" value=\"2\"",
            "\"LevelZeroUUID\" value=\"00000000000000010000000000000001\"");
  }

  @Test
  void aDeviceThatThePciTreeLacksGetsABridgeUnderItsNumaNode() throws Exception {
    byte[] xml = topology(card("0001:18:00.0").numaNode(1).build()).toXml();

    assertThat(pathTo("ze0", XmlReader.read(xml)))
        .containsExactly("Machine1", "Package6", "Bridge13", "PCIDev12", "OSDev10");
  }

  @Test
  void anAddressOfSomethingElseIsReportedAndLeftAlone() throws Exception {
    Device device = card("19:00.0").build();

    assertThat(Host.parse(HOST.getBytes(UTF_8)).conflict(device).orElseThrow())
        .contains("8086:1521");
    assertThat(pathTo("ze0", XmlReader.read(topology(device).toXml())))
        .containsExactly("Machine1", "OSDev10");
  }
}
