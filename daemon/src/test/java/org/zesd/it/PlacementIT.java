package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.zesd.topology.CpuSet;

/** Masks are judged by a C program that calls zeInit under them. */
class PlacementIT extends Scenario {
  private static final String PLACE = Product.SHIPPED.program("zesd-place");
  private static final String CARDS_4_AND_5 = "renderD132,renderD133";

  private NodeFile node;
  private Zesd zesd;

  private void start(String base, String... lines) {
    node = node(base, lines);
    zesd = simulate(node).withCore().start();
  }

  private JsonNode ranks(String query) {
    return zesd.json("/v1/placement?" + query).get("ranks");
  }

  @Test
  void twelveRanksGetTwelveTilesWithCoresAndANicOfTheirOwnSocket() {
    zesd = shared("aurora");
    JsonNode ranks = ranks("ranks=12");

    assertThat(column(ranks, "device"))
        .doesNotHaveDuplicates()
        .hasSize(12)
        .allMatch(id -> id.matches("ze[0-5]\\.[01]"));
    assertThat(ranks.at("/0/cpus").asText()).isEqualTo("0-7,104-111");
    assertThat(column(ranks, "nic"))
        .containsExactly(
            "hsn0", "hsn1", "hsn2", "hsn3", "hsn0", "hsn1", "hsn4", "hsn5", "hsn6", "hsn7", "hsn4",
            "hsn5");
    for (JsonNode rank : ranks) {
      CpuSet socket =
          CpuSet.parse(rank.get("rank").asInt() < 6 ? "0-51,104-155" : "52-103,156-207");
      assertThat(CpuSet.parse(rank.get("cpus").asText()).intersection(socket).stream()).hasSize(16);
    }
    assertThat(cpusOf(ranks)).doesNotHaveDuplicates();
    assertThat(cpusOf(ranks("ranks=208"))).hasSize(208).doesNotHaveDuplicates();
    assertThat(column(ranks("ranks=2&per=device"), "device")).containsExactly("ze0", "ze3");
    assertThat(column(ranks("ranks=2&cpus=60-63"), "device")).containsExactly("ze3.0", "ze4.1");
    assertThat(column(ranks("ranks=2&cpus=0-51"), "cpus")).containsExactly("0-25", "26-51");
    assertThat(column(ranks("ranks=1&per=device&mask=1.0,1.1"), "device")).containsExactly("ze1");
    assertThat(column(ranks("ranks=2&cpus=1-2,53"), "cpus")).containsExactly("1-2", "53");
    assertThat(column(ranks("ranks=3&mask=2,5&hierarchy=flat"), "device"))
        .containsExactly("ze1.0", "ze1.0", "ze2.1");
  }

  private static List<Integer> cpusOf(JsonNode ranks) {
    return column(ranks, "cpus").stream()
        .flatMap(cpus -> CpuSet.parse(cpus).stream().boxed())
        .toList();
  }

  @Test
  void eachMaskGivesThePromisedTileAlsoInACgroupAndAfterALoss() {
    start("aurora");
    assertMasksHold(12, "", null);
    assertMasksHold(4, "&visible=" + CARDS_4_AND_5, "0001:42:00.0,0001:6c:00.0");
    assertThat(zesd.json("/v1/devices/ze4?visible=" + CARDS_4_AND_5).get("affinity_mask"))
        .isEqualTo(parse("{\"composite\":\"0\",\"flat\":\"0,1\"}"));

    node.set("[device 0000:42:00.0]", "present = no");

    eventually(
        () -> assertThat(zesd.json("/v1/devices/ze1").get("affinity_mask").isNull()).isTrue());
    eventually(() -> assertThat(zesd.status().get("ordinals").asText()).isEqualTo("core"));
    assertMasksHold(10, "", null);
    assertThat(zesd.xml()).content().doesNotContain("\"ze1\"");
    assertIndexesHold("", null);
  }

  @Test
  void theCoreApisOrderWinsOverTheDocumentedRule() {
    start("aurora", "core_order = reversed");

    assertThat(zesd.json("/v1/devices/ze0").at("/affinity_mask/composite").asText()).isEqualTo("5");
    assertMasksHold(12, "", null);
    assertIndexesHold("?visible=" + CARDS_4_AND_5, "0001:42:00.0,0001:6c:00.0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"core", "derived"})
  void masksCountAcrossFamiliesWhileIndexesCountWithinThem(String ordinals) {
    node = node("arc");
    zesd = simulate(node).env("ZESD_DISABLE", ordinals.equals("core") ? "" : "core").start();

    assertThat(zesd.status().get("ordinals").asText()).isEqualTo(ordinals);
    assertThat(column(ranks("ranks=4"), "device")).containsExactly("ze0", "ze0", "ze1", "ze1");
    assertMasksHold(2, "", null);
    assertIndexesHold("", null);
    assertIndexesHold("?visible=ze0,ze2", "0000:03:00.0,0000:00:02.0");
  }

  @Test
  void aCoreProbeThatCrashesLeavesDerivedOrdinalsAndSaysSo() {
    start("aurora", "[faults]", "zeInit = crash");

    assertThat(zesd.problems()).containsExactly("core_probe_failed");
    assertThat(zesd.xml()).content().contains("\"ZesdOrdinals\" value=\"derived\"");
    node.set();
    assertMasksHold(12, "", null);
  }

  private void assertMasksHold(int count, String query, String cgroup) {
    for (String hierarchy : List.of("flat", "composite")) {
      JsonNode ranks = ranks("ranks=" + count + "&hierarchy=" + hierarchy + query);
      assertThat(column(ranks, "device")).hasSize(count).doesNotHaveDuplicates();
      for (JsonNode rank : ranks) {
        String uuid = zesd.json("/v1/devices/" + rank.get("device").asText()).get("uuid").asText();
        Run application =
            application(rank.get("hierarchy").asText().toUpperCase(Locale.ROOT), cgroup);
        assertThat(application.env("ZE_AFFINITY_MASK", rank.get("affinity_mask").asText()).output())
            .as(rank.toString())
            .isEqualTo("0 0 " + uuid.replace("-", "") + "\n");
      }
    }
  }

  private void assertIndexesHold(String query, String cgroup) {
    Pattern card =
        Pattern.compile(
            "DriverIndex\" value=\"(\\d+)\".*?DriverDeviceIndex\" value=\"(\\d+)\".*?UUID\" value=\"(\\w+)\"",
            Pattern.DOTALL);
    List<String> exported =
        card.matcher(zesd.text("/v1/topology.xml" + query))
            .results()
            .map(found -> found.group(1) + " " + found.group(2) + " " + found.group(3))
            .toList();

    assertThat(exported)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            application("COMPOSITE", cgroup).output().lines().toList());
  }

  private Run application(String hierarchy, String cgroup) {
    Path binary = folder.resolve("ze_devices");
    if (!Files.exists(binary)) {
      String headers =
          Run.of(CHECKOUT.resolve(".dev/stack").toString(), "include", "loader-1.20")
              .output()
              .strip();
      Run.of(
              "gcc",
              "-I" + headers,
              CHECKOUT.resolve("daemon/src/test/c/ze_devices.c").toString(),
              "-ldl",
              "-o",
              binary.toString())
          .output();
    }
    Run run =
        Run.of(binary.toString())
            .under(stack("loader-1.20"))
            .env("ZE_FLAT_DEVICE_HIERARCHY", hierarchy);
    run.env("ZE_ENABLE_ALT_DRIVERS", BUILT.resolve("lib/simulator/libzesd_sim.so"));
    run.env("ZESD_SIM_NODE", node.path())
        .env("ZESD_SIM_DIR", zesd.runFolder().resolve("simulator"));
    return cgroup == null ? run : run.env("ZESD_SIM_VISIBLE", cgroup);
  }

  @Test
  void aBadRequestNamesItsCause() {
    zesd = shared("aurora");

    assertThat(zesd.refusal("/v1/placement", 400)).contains("ranks");
    assertThat(zesd.refusal("/v1/placement?ranks=209", 400)).contains("209 ranks", "208");
    assertThat(zesd.refusal("/v1/placement?ranks=2&rank=2", 400)).contains("from 0 to 1");
    assertThat(zesd.refusal("/v1/placement?ranks=2&cpus=9-1", 400)).contains("9-1");
    assertThat(zesd.refusal("/v1/placement?ranks=2&per=core", 400)).contains("tile or device");
    assertThat(zesd.refusal("/v1/placement?ranks=2&visibel=ze0", 400)).contains("visibel");
    assertThat(zesd.refusal("/v1/placement?ranks=2&visible=ze9", 400)).contains("ze9");
    assertThat(zesd.refusal("/v1/placement?ranks=2&visible=renderD200", 409)).contains("no GPU");
  }

  private Run wrapped(String variables, String... flags) {
    Run run =
        Run.of(PLACE)
            .args(flags)
            .args(
                "sh",
                "-c",
                "echo $ZESD_RANK_DEVICE $ZE_FLAT_DEVICE_HIERARCHY $ZE_AFFINITY_MASK $ZESD_RANK_NIC");
    Stream.of(variables.split(" ", -1))
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> run.env(pair[0], pair[1]));
    return run.env("ZESD_SOCKET", zesd.socket())
        .env("ZESD_FS_ROOT", zesd.runFolder().resolve("simulator/root"));
  }

  @Test
  void theWrapperKnowsEachLaunchersVariables() {
    zesd = shared("aurora");
    for (String launcher :
        List.of(
            "PALS_LOCAL_RANKID=7 PALS_LOCAL_SIZE=12",
            "OMPI_COMM_WORLD_LOCAL_RANK=7 OMPI_COMM_WORLD_LOCAL_SIZE=12",
            "MPI_LOCALRANKID=7 MPI_LOCALNRANKS=12 SLURM_LOCALID=0 LOCAL_RANK=0",
            "LOCAL_RANK=7 LOCAL_WORLD_SIZE=12 SLURM_LOCALID=0 SLURM_STEP_TASKS_PER_NODE=1",
            "FLUX_TASK_LOCAL_ID=7 FLUX_JOB_SIZE=24 FLUX_JOB_NNODES=2 SLURM_LOCALID=0",
            "SLURM_LOCALID=7 SLURM_NODEID=3 SLURM_STEP_TASKS_PER_NODE=8(x2),12(x2),9")) {
      assertThat(wrapped(launcher + " ZESD_CPUS=0-207", "--no-bind").output())
          .as(launcher)
          .isEqualTo("ze3.1 COMPOSITE 3.1 hsn5\n");
    }
    String oneRank = "MPI_LOCALRANKID=0 MPI_LOCALNRANKS=1 ";
    assertThat(
            wrapped(oneRank + "ranks=a cpus=b per=c", "printenv", "ranks", "cpus", "per")
                .finish()
                .out())
        .isEqualTo("a\nb\nc\n");
    assertThat(
            wrapped(oneRank + "ZESD_VISIBLE=card4 ZE_FLAT_DEVICE_HIERARCHY=FLAT", "--per", "device")
                .output())
        .isEqualTo("ze4 FLAT 0,1 hsn4\n");
    assertThat(wrapped(oneRank + "ZE_AFFINITY_MASK=2.1").output())
        .isEqualTo("ze2.1 COMPOSITE 2.1 hsn0\n");
  }

  @Test
  void theWrapperFailsLoudly() {
    start("aurora");
    assertThat(wrapped("A=1").finish().oneLineError(1)).contains("no local rank");
    assertThat(wrapped("MPI_LOCALRANKID=0 MPI_LOCALNRANKS=2 ZESD_CPUS=0").finish().oneLineError(1))
        .contains("2 ranks cannot each have a CPU");
    zesd.close();
    assertThat(wrapped("MPI_LOCALRANKID=0 MPI_LOCALNRANKS=1").finish().oneLineError(1))
        .contains("no daemon answers");
  }

  @Test
  void aCardThatSysmanHidesStillTakesUpANumber() {
    start("aurora", "[faults]", "zesDeviceGetProperties 0000:18:00.0 = UNKNOWN");
    assertMasksHold(2, "&visible=renderD128,renderD129", "0000:18:00.0,0000:42:00.0");
  }

  @Test
  void aCoreProbeThatFailsOnceIsAskedAgain() {
    start("aurora", "core_order = reversed", "[faults]", "zeInit = crash_once");
    eventually(
        () ->
            assertThat(zesd.json("/v1/devices/ze0").at("/affinity_mask/composite").asText())
                .isEqualTo("5"));
  }
}
