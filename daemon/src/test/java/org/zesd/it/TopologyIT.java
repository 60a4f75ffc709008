package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The export, the inventory's surroundings, and the names of devices. */
class TopologyIT extends Scenario {
  private static final String PORT = "[port 0000:18:00.0@0:1]";

  @Test
  void aCardHasEveryInfoKeyOfHwlocsOwnBackendInItsOrder() {
    Zesd zesd = simulate(node("aurora"), "--show-serials").withCore().start();

    assertThat(infos(zesd, "os=ze1").keySet())
        .containsSubsequence(
            "DriverIndex",
            "DriverDeviceIndex",
            "DeviceType",
            "NumSlices",
            "NumSubslicesPerSlice",
            "NumEUsPerSubslice",
            "NumThreadsPerEU",
            "UUID",
            "Vendor",
            "Model",
            "SerialNumber",
            "CQGroups",
            "CQGroup0",
            "CQGroup1",
            "CQGroup2",
            "Subdevices",
            "HBMSize");
    assertThat(infos(zesd, "os=ze1"))
        .containsAllEntriesOf(
            Map.of(
                "DriverDeviceIndex",
                "1",
                "NumSlices",
                "8",
                "HBMSize",
                "134184960",
                "SerialNumber",
                "SIM-AURORA-1"));
    assertThat(infos(zesd, "os=ze1.1"))
        .containsAllEntriesOf(
            Map.of(
                "SubdeviceID", "1", "NumSlices", "4", "CQGroup2", "7*0x2", "HBMSize", "67092480"));
    assertThat(Run.of("hwloc-info", "-i", zesd.xml().toString(), "pci=0000:18:00.0").output())
        .contains("linkspeed = 63.015");
  }

  private static Map<String, String> infos(Zesd zesd, String object) {
    Map<String, String> infos = new LinkedHashMap<>();
    Pattern.compile("info LevelZero(\\w+) = (.*)")
        .matcher(Run.of("hwloc-info", "-i", zesd.xml().toString(), object).output())
        .results()
        .forEach(info -> infos.put(info.group(1), info.group(2)));
    return infos;
  }

  @Test
  void theMatrixFollowsTheLinks() {
    NodeFile node = node("aurora");
    Zesd zesd = simulate(node).withCore().start();
    // Rows and columns are ze0, ze0.0, ze0.1, ze1, ze1.0, ze1.1 and so on.
    assertThat(matrixRow(zesd, 0)).startsWith(1000000, 1000000, 1000000, 53125, 0, 0);
    assertThat(matrixRow(zesd, 1)).startsWith(1000000, 1000000, 1000000, 0, 0, 26562);

    node.set(PORT, "status = degraded", "width = 2");
    eventually(() -> assertThat(matrixRow(zesd, 1).get(5)).isEqualTo(13281));
    eventually(
        () ->
            assertThat(zesd.json("/v1/fabric").at("/links/0/bandwidth_bytes_per_second").asLong())
                .isEqualTo(13_281_250_000L));
    assertThat(zesd.client("fabric").output()).containsPattern("ze0.0 +\\. +\\. +\\. +13.3! +26.6");

    node.set("[faults]", "zesFabricPortGetState 0000:42:00.0 = UNKNOWN");
    eventually(
        () ->
            assertThat(zesd.client("fabric").output())
                .containsPattern("ze0.0 +\\. +\\. +\\. +\\? +26.6"));

    node.set(PORT, "status = failed");
    eventually(() -> assertThat(matrixRow(zesd, 1).get(5)).isZero());
    assertThat(matrixRow(zesd, 0).get(3)).isEqualTo(26562);
    eventually(
        () ->
            assertThat(zesd.json("/v1/fabric").at("/links/0/status").asText()).isEqualTo("failed"));
  }

  /** As hwloc reads it from the published file. */
  private static List<Integer> matrixRow(Zesd zesd, int row) {
    String output =
        Run.of("lstopo-no-graphics", "-i", zesd.xml().toString(), "--distances").output();
    List<String> lines =
        output.lines().dropWhile(line -> !line.contains("XeLinkBandwidth")).toList();
    return Stream.of(lines.get(2 + row).strip().split(" +", -1))
        .skip(1)
        .map(Integer::valueOf)
        .toList();
  }

  @Test
  void theExportOutlastsSilenceFromTheDriver() {
    NodeFile node = node("aurora");
    Zesd zesd = simulate(node).withCore().start();
    String before = zesd.text("/v1/topology.xml");

    node.set("[faults]", "zesMemoryGetState = hang");

    eventually(() -> assertThat(zesd.scrape().values("ze_power_watts")).isEmpty());
    assertThat(zesd.text("/v1/topology.xml")).isEqualTo(before);
  }

  @Test
  void aDeviceKnowsItsSurroundings() {
    Zesd zesd = shared("aurora");
    JsonNode device = zesd.json("/v1/devices/ze4");

    assertThat(device.get("numa_nodes")).isEqualTo(parse("[1,3]"));
    assertThat(device.get("cpus").asText()).isEqualTo("52-103,156-207");
    assertThat(device.get("nics"))
        .isEqualTo(JSON.valueToTree(List.of("hsn4", "hsn5", "hsn6", "hsn7")));
    assertThat(device.get("drm_nodes")).isEqualTo(JSON.valueToTree(List.of("card4", "renderD132")));
    assertThat(device.get("pcie"))
        .isEqualTo(
            parse("{\"generation\":5,\"lanes\":16,\"bandwidth_bytes_per_second\":63015384615}"));
    assertThat(device.at("/tiles/1/affinity_mask"))
        .isEqualTo(parse("{\"composite\":\"4.1\",\"flat\":\"9\"}"));
    assertThat(zesd.text("/v1/devices") + zesd.text("/v1/topology.xml") + zesd.text("/v1/topology"))
        .doesNotContain("SIM-AURORA");
    assertThat(zesd.client("topology").output())
        .contains("Package 1  CPUs 52-103,156-207", "- ze4.1  64.0 GiB", "hsn7");
    assertThat(zesd.client("topology", "--xml").output()).isEqualTo(zesd.text("/v1/topology.xml"));
  }

  @Test
  void theJsonTreeIsTheXmlTree() {
    Zesd zesd = shared("aurora");
    JsonNode topology = zesd.json("/v1/topology");

    assertThat(topology.get("root").findValuesAsText("gp_index"))
        .containsExactlyElementsOf(
            Pattern.compile("gp_index=\"(\\d+)\"")
                .matcher(zesd.text("/v1/topology.xml"))
                .results()
                .map(index -> index.group(1))
                .toList());
    assertThat(topology.at("/distances/1/name").asText()).isEqualTo("XeLinkBandwidth");
    assertThat(topology.at("/distances/1/values/1/5").asInt()).isEqualTo(26562);
  }

  @Test
  void everySpellingFindsItsDevice() {
    Zesd zesd = shared("aurora");
    Map<String, List<String>> spellings =
        Map.of(
            "ze0",
                List.of(
                    "ZE0",
                    "0000:18:00.0",
                    "Card0",
                    "renderd128",
                    "3f026af3-49c3-67ad-0000-000000000000",
                    "3F026AF349C367AD0000000000000000",
                    "00000000-0000-0000-ad67-c349f36a023f",
                    "8680d60b-2f00-0000-1800-000000000000",
                    "00000000-0000-0018-0000-002f0bd68086"),
            "ze0.1",
                List.of(
                    "ze0.1",
                    "0000:18:00.0@1",
                    "3f026af3-49c3-67ad-0000-000000000002",
                    "8680d60b-2f00-0000-1800-000000000002"),
            "ze5", List.of("0001:6C:00.0", "8680d60b2f0001006c00000000000000"));

    spellings.forEach(
        (id, names) ->
            names.forEach(
                name ->
                    assertThat(zesd.json("/v1/devices/" + name).get("id").asText())
                        .as(name)
                        .isEqualTo(id)));
    assertThat(zesd.refusal("/v1/devices/18:00.0", 400))
        .contains("ze0 (0000:18:00.0)", "ze3 (0001:18:00.0)");
    assertThat(zesd.refusal("/v1/devices/0000:18:00.0@2", 404)).contains("@2");
  }

  @Test
  void aVirtualFunctionIsLinkedToItsCardAndKeptOutOfTotals() {
    Zesd zesd =
        simulate(node("arc", "[device 0000:03:00.1]", "physical_function = 0000:03:00.0"))
            .withCore()
            .start();

    assertThat(zesd.json("/v1/devices/03:00.1").get("physical_function").asText()).isEqualTo("ze0");
    assertThat(zesd.json("/v1/devices/03:00.0").at("/virtual_functions/0").asText())
        .isEqualTo("ze1");
    eventually(() -> assertThat(zesd.scrape().values("ze_memory_size_bytes")).hasSize(2));
    assertThat(column(zesd.json("/v1/placement?ranks=2").get("ranks"), "device"))
        .containsExactly("ze0", "ze2");
    assertThat(zesd.json("/v1/placement?ranks=1&visible=ze1").at("/ranks/0/affinity_mask").asText())
        .isEqualTo("0");
  }

  @Test
  void anNpuHasNoAddressAndNoMask() {
    Zesd zesd = shared("laptop");
    JsonNode npu = zesd.json("/v1/devices/ze1");

    assertThat(List.of(npu.get("bdf"), npu.get("affinity_mask"), npu.get("pcie")))
        .allMatch(JsonNode::isNull);
    assertThat(infos(zesd, "os=ze1"))
        .containsEntry("DeviceType", "VPU")
        .containsEntry("DriverIndex", "1");
  }

  @Test
  void onIntelsDriverTheLinkIsTheUpstreamPortsAndTheCoreProbeAnswers() {
    Zesd zesd = zesd().under(Rig.with(folder, "a770", "b580").wrapper()).start();

    assertThat(zesd.status().get("ordinals").asText()).isEqualTo("core");
    assertThat(zesd.json("/v1/devices/renderD129").get("pcie"))
        .isEqualTo(
            parse("{\"generation\":4,\"lanes\":8,\"bandwidth_bytes_per_second\":15753846154}"));
    assertThat(infos(zesd, "os=ze0"))
        .containsKeys("CQGroup0", "NumSlices")
        .containsEntry("DriverIndex", "1");
  }

  @Test
  void aBadHostFileStopsTheStartWithItsCauseAndFix() throws IOException {
    Path host =
        Files.writeString(
            folder.resolve("host.xml"), "<topology version=\"2.0\"><object type=\"Mach");

    assertThat(zesd("--host-xml", host.toString()).command().finish().oneLineError(1))
        .contains("host.xml", "truncated", "lstopo");
  }
}
