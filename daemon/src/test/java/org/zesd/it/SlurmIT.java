package org.zesd.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Bills under a real Slurm. Card N draws 100 × (N + 1) W, so joules tell which cards were billed.
 */
@Tag(Scenario.ACCURACY)
class SlurmIT extends Scenario {
  private static final String SIX_GPUS = "CPUs=24 Gres=gpu:6";
  private static final List<String> ROOT = List.of();

  private NodeFile node;
  private Zesd zesd;
  private Slurm slurm;

  private static String distinctCards() {
    return IntStream.range(0, 6)
        .mapToObj(
            card ->
                "[device %s]\nload = 0\nidle_watts = %d\nmax_watts = 600"
                    .formatted(AURORA.get(card), 100 * (card + 1)))
        .collect(joining("\n"));
  }

  private void start(String resources, String gresConf, String... more) throws IOException {
    node = node("aurora", distinctCards(), String.join("\n", more));
    zesd = simulate(node, "--jobs-dir", Slurm.jobsFolder(folder).toString()).start();
    slurm = closeLater(new Slurm(folder, zesd, resources, gresConf));
  }

  private JsonNode measured(String... srun) {
    return parse(
        slurm
            .run("srun", "--quiet")
            .args(srun)
            .args("zesd", "run", "--json", "sleep", "0.5")
            .finish()
            .succeeded()
            .err()
            .lines()
            .reduce((a, b) -> b)
            .orElseThrow());
  }

  private static void assertBilled(JsonNode report, int... cards) {
    assertThat(report.get("complete").asBoolean()).as("%s", report).isTrue();
    assertThat(column(report.get("devices"), "bdf"))
        .as("%s", report)
        .isEqualTo(IntStream.of(cards).mapToObj(AURORA::get).toList());
    assertThat(column(report.get("devices"), "tile")).containsOnly("null");
    assertThat(report.get("energy_joules").asDouble() / report.get("seconds").asDouble())
        .isCloseTo(IntStream.of(cards).map(card -> 100 * (card + 1)).sum(), withinPercentage(3));
  }

  private void awaitJobs(int count) {
    slurm.awaitRunning(count);
    eventually(() -> assertThat(zesd.json("/v1/jobs").get("jobs")).hasSize(count));
    zesd.awaitUse("ze5", 600);
  }

  @Test
  void cardsAreThoseOfGresConfInItsOrderAndAJobWithoutAnyHasNone() throws IOException {
    start(
        SIX_GPUS,
        "Name=gpu File=/dev/dri/renderD[131-133]\nName=gpu File=/dev/dri/renderD[128-130]");

    assertBilled(measured("--gres=gpu:2"), 3, 4);
    assertBilled(slurm.awaitLog(1).get(0), 3, 4);

    JsonNode cpuOnly = measured();
    assertThat(cpuOnly.get("devices")).isEmpty();
    assertThat(cpuOnly.at("/reasons/0").asText()).isEqualTo("Slurm gave this job no GPU");
    assertBilled(measured("--gres=gpu:4"), 0, 3, 4, 5);
    assertThat(column(JSON.valueToTree(slurm.awaitLog(2)), "job_id")).containsExactly("1", "3");
  }

  @Test
  void typesGoInTheOrderOfSlurmConf() throws IOException {
    start(
        "CPUs=24 Gres=gpu:b:2,gpu:a:4",
        "Name=gpu Type=a File=/dev/dri/renderD[128-131]\nNodeName=node[1-4] Name=gpu Type=b File=/dev/dri/renderD[132-133]");

    assertBilled(measured("--gres=gpu:b:2"), 4, 5);
    assertBilled(measured("--gres=gpu:a:1"), 0);
  }

  @Test
  void whereSlurmHasNoGpusAJobGetsTheNodes() throws IOException {
    start("CPUs=24", "");

    assertBilled(measured(), 0, 1, 2, 3, 4, 5);
    assertBilled(slurm.awaitLog(1).get(0), 0, 1, 2, 3, 4, 5);
  }

  @Test
  void aCardThatCameUpAfterTheDaemonIsStillTheOneThatSlurmMeans() throws IOException {
    start(SIX_GPUS, null, "[device " + AURORA.get(0) + "]", "present = no");
    node.set(distinctCards());
    zesd.signal("HUP");
    zesd.awaitNumber(AURORA.get(0), "power_watts", 100);

    assertBilled(measured("--gres=gpu:2"), 0, 1);
    assertBilled(slurm.awaitLog(1).get(0), 0, 1);
  }

  @Test
  void twoUsersAnArrayARequeueAndACancelAreEachBilledAndAddUp() throws IOException {
    start(SIX_GPUS, null);
    String first = slurm.submit(asNobody(), "--gres=gpu:2", "--account=physics");
    awaitJobs(1);
    String second = slurm.submit(Slurm.AS_DAEMON, "--gres=gpu:1", "--account=biology", "--requeue");
    awaitJobs(2);
    String array =
        slurm.submit(Slurm.AS_DAEMON, "--gres=gpu:1", "--account=biology", "--array=0-1");
    awaitJobs(4);

    assertBilled(
        parse(slurm.run(asNobody().toArray(String[]::new)).args("zesd", "job", "--json").output()),
        0,
        1);
    assertThat(
            slurm
                .run(Slurm.AS_DAEMON.toArray(String[]::new))
                .args("zesd", "job", first)
                .finish()
                .oneLineError(1))
        .contains("only to its owner");
    zesd.close();
    zesd.start().awaitWarmUp();

    slurm.run("scancel", array).output();
    assertThat(slurm.awaitLog(2))
        .satisfiesExactlyInAnyOrder(task -> assertBilled(task, 3), task -> assertBilled(task, 4));
    slurm.run("scontrol", "requeue", second).output();
    assertBilled(slurm.awaitLog(3).get(2), 2);
    awaitJobs(2);
    slurm.finish(second);
    assertBilled(slurm.awaitLog(4).get(3), 2);
    slurm.finish(first);
    List<JsonNode> log = slurm.awaitLog(5);
    assertBilled(log.get(4), 0, 1);
    assertThat(List.of("user", "account", "partition"))
        .map(field -> log.get(4).get(field).asText())
        .containsExactly("nobody", "physics", "all");
    assertThat(Files.getPosixFilePermissions(slurm.log()))
        .isEqualTo(PosixFilePermissions.fromString("rw-r-----"));

    JsonNode usage = usage();
    assertThat(usage.at("/total/energy_joules").asDouble())
        .isCloseTo(
            log.stream().mapToDouble(line -> line.get("energy_joules").asDouble()).sum(),
            within(0.01));
    assertThat(
            usage
                .get("rows")
                .valueStream()
                .map(row -> row.get("account").asText() + row.get("jobs")))
        .containsExactlyInAnyOrder("physics1", "biology3");
    assertThat(
            parse(
                    Run.of(LAUNCHER, "sum", "--json", "--job", second, slurm.log().toString())
                        .output())
                .get("energy_joules")
                .asDouble())
        .isCloseTo(
            log.get(2).get("energy_joules").asDouble() + log.get(3).get("energy_joules").asDouble(),
            within(0.01));
  }

  @Test
  void aJobWhoseEpilogNeverRanIsClosedWhenItsCardIsGivenOut() throws IOException {
    start(SIX_GPUS, null);
    String lost = slurm.submit(ROOT, "--gres=gpu:6");
    awaitJobs(1);
    slurm.skipHooksOf(lost);
    slurm.finish(lost);

    assertBilled(measured("--gres=gpu:1"), 0);

    List<JsonNode> log = slurm.awaitLog(2);
    assertThat(log.get(0).get("job_id").asText()).isEqualTo(lost);
    assertThat(log.get(0).at("/reasons/0").asText()).contains("epilog never ran");
    assertBilled(log.get(1), 0);
    eventually(() -> assertThat(zesd.json("/v1/jobs").get("jobs")).isEmpty());
  }

  @Test
  void aBillIsCompletedWhenTheDaemonReturns() throws IOException {
    start(SIX_GPUS, null);
    String job = slurm.submit(ROOT, "--gres=gpu:2");
    awaitJobs(1);

    slurm.finish(job);
    zesd.kill();
    Instant killed = Instant.now();
    eventually(() -> assertThat(slurm.run("squeue", "-h").output()).isEmpty());
    eventually(
        () -> assertThat(Instant.now()).as("the daemon's absence").isAfter(killed.plusSeconds(12)));
    node.set(distinctCards(), "[device *]", "present = no");
    zesd.start().letSamplesPass(20);
    node.set(distinctCards());
    zesd.signal("HUP");
    assertBilled(slurm.awaitLog(1).get(0), 0, 1);
  }

  @Test
  void shardsOfOneCardPayForItAndItsHoursOnce() throws IOException {
    start("CPUs=24 Gres=gpu:1,shard:4", "Name=gpu File=/dev/dri/renderD130\nName=shard Count=4");
    String array = slurm.submit(ROOT, "--gres=shard:1", "--array=0-3");
    awaitJobs(4);
    slurm.run("scancel", array).output();
    List<JsonNode> log = slurm.awaitLog(4);

    assertThat(log)
        .allSatisfy(line -> assertBilled(line, 2))
        .allMatch(line -> line.get("shared").asBoolean());
    double held =
        Duration.between(times(log, "started_at").first(), times(log, "ended_at").last()).toMillis()
            / 1e3;
    JsonNode total = usage().get("total");
    assertThat(total.get("energy_joules").asDouble()).isCloseTo(300 * held, withinPercentage(3));
    assertThat(total.get("gpu_hours").asDouble() * 3600).isCloseTo(held, within(0.02));
  }

  private static SortedSet<Instant> times(List<JsonNode> log, String field) {
    return log.stream()
        .map(line -> Instant.parse(line.get(field).asText()))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private JsonNode usage() {
    return parse(
        Run.of(LAUNCHER, "usage", "--by=account", "--json", slurm.log().toString()).output());
  }

  @Test
  void jobsOnTheTilesOfOneCardPayForAllOfIt() throws IOException {
    start("CPUs=24 Gres=gpu:2", "Name=gpu File=/dev/dri/renderD[128-129]");
    slurm.configure("ZESD_GRES_DEVICES=ze2.0,ze2.1");
    String array = slurm.submit(ROOT, "--gres=gpu:1", "--array=0-1");
    awaitJobs(2);
    slurm.run("scancel", array).output();
    List<JsonNode> log = slurm.awaitLog(2);

    assertThat(log).noneMatch(line -> line.get("shared").asBoolean());
    double held =
        Duration.between(times(log, "started_at").first(), times(log, "ended_at").last()).toMillis()
            / 1e3;
    assertThat(usage().at("/total/energy_joules").asDouble())
        .isCloseTo(300 * held, withinPercentage(3));
  }

  @Test
  void aStepOfAnExclusiveJobHasTheJobsCards() throws IOException {
    start(SIX_GPUS, null);

    assertBilled(measured("--exclusive"), 0, 1, 2, 3, 4, 5);
  }

  @Test
  void aDynamicNodesTypesGoInTheOrderOfItsCommandLine() throws IOException {
    start(
        "-Z CPUs=24 Gres=gpu:big:1,gpu:small:1",
        "Name=gpu Type=small File=/dev/dri/renderD128\nName=gpu Type=big File=/dev/dri/renderD133");
    assertBilled(measured("--gres=gpu:big:1"), 5);
    assertBilled(slurm.awaitLog(1).get(0), 5);
    assertThat(
            slurm
                .run("zesd", "doctor", "--json")
                .env("ZESD_JOBS_CONF", slurm.settings())
                .finish()
                .out())
        .contains("by slurmd -G, 0 is ze5 at " + AURORA.get(5) + "; 1 is ze0");
    slurm.skipHooksOf("2");
    assertBilled(measured("--gres=gpu:big:1"), 5);
  }

  @Test
  void anotherMakersGpuIsLeftOut() throws IOException {
    start(
        "CPUs=24 Gres=gpu:n:1,gpu:i:1",
        "Name=gpu Type=n File=/dev/nvidia0\nName=gpu Type=i File=/dev/dri/renderD130");
    assertThat(measured("--gres=gpu:n:1").at("/reasons/0").asText()).endsWith("no Intel GPU");
    assertBilled(measured("--gres=gpu:2"), 2);
    JsonNode line = slurm.awaitLog(1).get(0);
    assertBilled(line, 2);
    assertThat(line.get("job_id").asText()).isEqualTo("2");
  }

  @Test
  void theLibrariesMeasureTheJobsCardWithOrWithoutAProlog() throws IOException {
    start(SIX_GPUS, "Name=gpu File=/dev/dri/renderD[133,128-132]");
    String program =
        "import time, zesd\nwith zesd.region() as r: time.sleep(1)\nprint(round(r.joules, -2))";
    Path usage = folder.resolve("usage");
    Run.of(
            "cc",
            "-o",
            usage.toString(),
            "-I" + BUILT + "/include",
            CHECKOUT + "/clients/test/own_power.c",
            BUILT + "/lib/libzesd.so.0",
            "-Wl,-rpath," + BUILT + "/lib")
        .output();
    slurm.skipHooksOf("2");
    for (int job = 1; job <= 2; job++) {
      assertThat(
              slurm
                  .run(
                      "srun",
                      "--quiet",
                      "--gres=gpu:1",
                      "zesd",
                      "run",
                      "sh",
                      "-c",
                      "python3 -Bc \"$0\"; \"$1\"",
                      program,
                      usage.toString())
                  .env("PYTHONPATH", BUILT.resolve("share/python"))
                  .finish()
                  .succeeded()
                  .out())
          .matches("600.0\n600\n");
    }
  }

  @Test
  void aNodeWithoutThePackageRunsJobs() throws IOException {
    start(SIX_GPUS, null);
    slurm.removeThePackage();
    assertThat(slurm.run("srun", "--gres=gpu:1", "echo", "ran").output()).isEqualTo("ran\n");
    eventually(() -> assertThat(state()).isEqualTo("idle none"));
    assertThat(zesd.jobLog()).doesNotExist();
  }

  private String state() {
    return slurm.run("sinfo", "-h", "-o", "%T %E").output().strip();
  }

  @Test
  void theHealthScriptDrainsAndResumesOnlyForItsOwnReasons() throws IOException {
    start(SIX_GPUS, null);
    node.set(distinctCards(), "[device " + AURORA.get(1) + "]", "temperature_celsius = 110");
    zesd.awaitHealth("ze1", "critical", "overheated");
    Run.Result forNhc =
        slurm
            .run(CHECKOUT + "/clients/hooks/slurm/health", "--nhc")
            .env("ZESD_JOBS_CONF", slurm.settings())
            .finish();
    assertThat(forNhc.exitCode() + " " + forNhc.out())
        .isEqualTo("1 zesd: ze1 is critical: overheated\n");
    slurm.checkHealth();
    assertThat(state()).isEqualTo("drained zesd: ze1 is critical: overheated");

    node.set(distinctCards());
    zesd.awaitHealth("ze1", "ok");
    slurm.checkHealth();
    eventually(() -> assertThat(state()).isEqualTo("idle none"));
    slurm.run("scontrol", "update", "nodename=node1", "state=drain", "reason=repairs").output();
    slurm.checkHealth();
    assertThat(state()).isEqualTo("drained repairs");

    slurm.run("scontrol", "update", "nodename=node1", "state=resume").output();
    zesd.close();
    slurm.checkHealth();
    assertThat(state()).startsWith("idle");
  }

  @Test
  void filesThatChangeUnderARunningSlurmdBillNothing() throws IOException {
    start(SIX_GPUS, "Name=gpu File=/dev/dri/renderD[133,128-132]");
    assertBilled(measured("--gres=gpu:1"), 5);
    slurm.writeGresConf("# The same.\nName=gpu File=/dev/dri/renderD[133,128-132]");
    assertBilled(measured("--gres=gpu:1"), 5);
    slurm.writeGresConf("Name=gpu File=/dev/dri/renderD[128-133]");
    assertThat(measured("--gres=gpu:1").at("/reasons/0").asText()).endsWith("restart slurmd");
    assertThat(slurm.awaitLog(3).get(2).toString())
        .contains("restart slurmd")
        .doesNotContain("ze0", "ze5");
  }

  @Test
  void theHealthScriptKeepsTheReasonOfANodeThatAwaitsItsReboot() throws IOException {
    start(SIX_GPUS, null);
    node.set(distinctCards(), "[device " + AURORA.get(1) + "]", "temperature_celsius = 110");
    zesd.awaitHealth("ze1", "critical", "overheated");
    slurm.run("scontrol", "update", "nodename=node1", "state=drain", "reason=repairs").output();
    slurm.run("scontrol", "reboot", "node1").output();
    eventually(() -> assertThat(state()).startsWith("reboot"));
    slurm.checkHealth();
    assertThat(state()).contains("repairs").doesNotContain("zesd");
  }
}
