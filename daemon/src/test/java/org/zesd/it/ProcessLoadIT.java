package org.zesd.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each process uses, and what its job then pays. */
class ProcessLoadIT extends Scenario {
  private static final String CLIENT =
      CHECKOUT.resolve("daemon/src/test/rig/fake-client").toString();
  private static final String SLURM = "/system.slice/slurmstepd.scope/job_";

  private static List<String> withTwoClients(Rig rig, String engine) {
    return withTwoClients(rig.inACrowd(0), engine);
  }

  private static List<String> withTwoClients(List<String> wrapper, String engine) {
    List<String> words = new ArrayList<>(wrapper);
    words.addAll(
        List.of(
            CLIENT,
            "--kib",
            "1572864",
            "--busy",
            engine + "=60",
            "--cgroup",
            SLURM + "1/step_0",
            "--"));
    words.addAll(
        List.of(
            CLIENT,
            "--kib",
            "23992",
            "--busy",
            engine + "=20",
            "--cgroup",
            SLURM + "2/step_0",
            "--"));
    return words;
  }

  private static List<JsonNode> processes(Zesd zesd) {
    return items(parse(zesd.curl("/v1/devices/ze0/processes").output()).get("processes"));
  }

  @ParameterizedTest
  @CsvSource({"b580, ccs", "a770, compute"})
  void onIntelsDriverTwoProcessesShowTheirLoadsAndTheirJobsPayByThem(String card, String engine)
      throws IOException {
    Rig rig = Rig.with(folder, card);
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Zesd zesd =
        zesd("--disable", "core", "--interval", "500ms", "--jobs-dir", jobs.toString())
            .under(withTwoClients(rig, engine))
            .start();
    closeLater(zesd::kill);
    eventually(
        () ->
            assertThat(processes(zesd))
                .map(
                    process ->
                        process.get("job").asText()
                            + " "
                            + Math.round(10 * process.get("compute_utilization_ratio").asDouble()))
                .containsExactly("1 6", "2 2"));
    assertThat(zesd.client("ps").output())
        .containsPattern(
            "\nze0 +\\d+ +root +[56]\\d% +0% +1.5 GiB +1 +- +python3 .*fake-client --kib 1572864");

    Files.writeString(jobs.resolve("1"), "ze0\n#zesd uid=0\n");
    Files.writeString(jobs.resolve("2"), "ze0\n#zesd uid=0\n");
    eventually(
        () ->
            assertThat(zesd.scrape().values("ze_job_utilization_ratio", "job_id=2"))
                .singleElement()
                .matches(load -> Math.abs(load - 0.2) < 0.05));
    rig.useEnergy(0, () -> zesd.letSamplesPass(16));
    List<JsonNode> reports =
        Stream.of("1", "2").map(id -> parse(zesd.client("job", id, "--json").output())).toList();
    assertThat(
            reports.get(0).get("share_joules").asDouble()
                / reports.get(1).get("share_joules").asDouble())
        .as("%s", reports)
        .isBetween(2.5, 3.5);
    assertThat(reports.get(1).at("/devices/0/peak_memory_used_bytes").asLong())
        .isEqualTo(23992 * 1024);
  }

  @Test
  void gputopReadsTheSameFilesAlike() {
    Path screen = folder.resolve("screen");
    Process gputop =
        Run.of("script", "-qfc", "stty rows 40 cols 200; exec gputop -d 1", screen.toString())
            // It crashes unless the files advance between its first two scans, which a crowd slows.
            .under(withTwoClients(Rig.with(folder, "b580").inACrowd(30_000), "ccs"))
            .under(stack("gputop"))
            .start(folder.resolve("gputop.log"));
    closeLater(gputop::destroyForcibly);
    eventually(
        () ->
            assertThat(screen)
                .content(ISO_8859_1)
                .containsPattern("\\b(59|60|61)\\.\\d%")
                .containsPattern("\\b(19|20|21)\\.\\d%"));
  }

  @Test
  void whereEnginesAreForbiddenACardsLoadIsThatOfAllItsProcesses() {
    List<String> words = withTwoClients(Rig.with(folder, "a770"), "compute");
    Zesd zesd =
        zesd("--disable", "core")
            .env("FAKEGPU_PERF_DENIED", 1)
            .under(
                Stream.concat(
                        words.stream(), Stream.of("setpriv", "--bounding-set=-sys_admin,-perfmon"))
                    .toList())
            .start();
    closeLater(zesd::kill);
    eventually(
        () -> assertThat(zesd.number("ze0", "utilization_ratio")).isCloseTo(0.8, within(0.05)));
  }

  @Test
  void aReadOfProcessesThatHangsHoldsUpNothingElse() {
    NodeFile node = node("aurora");
    Zesd zesd = simulate(node).start().awaitWarmUp();
    long probe = zesd.probe().pid();
    node.set("[faults]", "zesDeviceProcessesGetState " + AURORA.get(0) + " = hang");
    zesd.awaitReading("ze0", "processes", "stale");
    assertThat(zesd.number("ze0", "power_watts")).isPositive();
    assertThat(zesd.number("ze1", "processes")).isOne();
    assertThat(zesd.probe().pid()).isEqualTo(probe);
  }

  @Test
  void theSimulatorGivesLoadsAndArgumentsStayTextAndTheirOwners() throws IOException {
    Process odd = new ProcessBuilder("sh", "-c", "read -r _", "\033[2Jsecret\n").start();
    closeLater(odd::destroy);
    Zesd zesd =
        simulate(
                node(
                    "aurora",
                    "[device " + AURORA.get(1) + "]",
                    "processes = " + odd.pid() + ":4096:100"))
            .start();
    eventually(
        () ->
            assertThat(zesd.client("ps").output())
                .containsPattern(
                    "COMMAND\nze1 +"
                        + odd.pid()
                        + " +\\S+ +(99|100)% .* sh -c read -r _ \\?\\[2Jsecret\\?\n")
                .containsPattern("\nze0 +\\d+ +- +\\d+% .* simulated-job\n"));
    assertThat(zesd.client("ps", "--json").under(asNobody()).output() + zesd.text("/metrics"))
        .doesNotContain("secret");
  }
}
