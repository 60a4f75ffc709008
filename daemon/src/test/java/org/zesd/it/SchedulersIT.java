package org.zesd.it;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The prolog, epilog and hook, called as Slurm and PBS document it, with no PATH. */
@Tag(Scenario.ACCURACY)
class SchedulersIT extends Scenario {
  private static final Path SCRIPTS = CHECKOUT.resolve("clients/hooks/slurm");
  private static final String PBS_MODULE =
      """
      import sys, types
      EXECJOB_BEGIN, EXECJOB_END, EXECJOB_ABORT, LOG_WARNING = 64, 512, 65536, 4
      EXECJOB_POSTSUSPEND, EXECJOB_PRERESUME = 262144, 524288
      def accept():
          print("accepted")
          raise SystemExit
      def event():
          job = types.SimpleNamespace(id=sys.argv[2], euser="root", Account_Name=None, project="p", queue="q")
          return types.SimpleNamespace(type=globals()[sys.argv[1]], job=job, accept=accept)
      def logmsg(level, text):
          print(text)
      """;

  private Path jobs;
  private Path log;
  private Path settings;
  private Zesd zesd;

  @BeforeEach
  void configure() throws IOException {
    jobs = folder.resolve("jobs");
    log = folder.resolve("jobs.jsonl");
    zesd =
        simulate(node("aurora", "[device *]", "load = 0.5"), "--jobs-dir", jobs.toString())
            .flags("--jobs-log", log.toString());
    settings =
        Files.write(
            folder.resolve("jobs.conf"),
            List.of(
                "ZESD_JOBS_DIR='" + jobs + "'",
                "ZESD_SOCKET='" + zesd.socket() + "'",
                "ZESD_BIN='" + LAUNCHER + "'",
                "JAVA_HOME='" + System.getProperty("java.home") + "'"));
  }

  /** Returns what it says. */
  private String slurm(String script, String... variables) {
    return Run.of("env", "-i", "ZESD_JOBS_CONF=" + settings)
        .args(variables)
        .args(SCRIPTS.resolve(script).toString())
        .finish()
        .succeeded()
        .err();
  }

  private String pbs(String event, Path scripts) throws IOException {
    Files.writeString(folder.resolve("pbs.py"), PBS_MODULE);
    return Run.of("python3", CHECKOUT.resolve("clients/hooks/pbs/zesd_hook.py").toString())
        .args(event, "77[3].server")
        .env("PYTHONPATH", folder)
        .env("ZESD_JOBS_CONF", settings)
        .env("ZESD_JOB_SCRIPTS", scripts)
        .output();
  }

  private List<JsonNode> awaitLines(int count) throws IOException {
    return Zesd.awaitLines(log, count);
  }

  private JsonNode onlyLine() throws IOException {
    return awaitLines(1).get(0);
  }

  @Test
  void aSlurmJobIsLabelledAndLoggedWithItsOwnCards() throws IOException {
    zesd.start();
    String[] job = {
      "SLURM_JOB_ID=4711", "SLURM_JOB_GPUS=1-2", "ZESD_GRES_DEVICES=ze0,renderD129,ze4.1"
    };
    slurm("prolog", job);
    eventually(() -> assertThat(zesd.text("/metrics")).containsPattern("ze_job_info.*\"4711\""));
    slurm("epilog", job);

    JsonNode line = onlyLine();
    assertThat(line.get("job_id").asText()).isEqualTo("4711");
    assertThat(line.get("complete").asBoolean()).isTrue();
    assertThat(column(line.get("devices"), "id")).containsExactly("ze1", "ze4.1");
    assertThat(line.at("/devices/0/mean_power_watts").asDouble())
        .isCloseTo(390, withinPercentage(2));
    eventually(() -> assertThat(zesd.text("/metrics")).doesNotContain("\"4711\""));
  }

  @Test
  void aPbsJobGetsTheWholeNodeAndIsAlwaysAccepted() throws IOException {
    zesd.start();
    assertThat(pbs("EXECJOB_BEGIN", SCRIPTS)).isEqualTo("accepted\n");
    assertThat(pbs("EXECJOB_END", SCRIPTS)).isEqualTo("accepted\n");

    JsonNode line = onlyLine();
    assertThat(line.get("job_id").asText()).isEqualTo("77[3].server");
    assertThat(column(line.get("devices"), "bdf")).isEqualTo(AURORA);
    assertThat(List.of("user", "account", "partition"))
        .map(field -> line.get(field).asText())
        .containsExactly("root", "p", "q");
    assertThat(pbs("EXECJOB_BEGIN", folder.resolve("absent"))).contains("zesd: ", "accepted");
  }

  @Test
  void aZesdThatFailsDrainsNoNodeAndAnOddIdIsMadeSafe() throws IOException {
    zesd.start();
    runJob("SLURM_JOB_ID=../a \"b\"\n$(c)*");
    assertThat(onlyLine().get("job_id").asText()).startsWith("_._a__b____c__-");
    Files.writeString(settings, "ZESD_BIN=/bin/false\n");
    assertThat(runJob("SLURM_JOB_ID=2")).isEmpty();
  }

  @Test
  void overlappingPbsJobsPayForTheNodeOnce() throws IOException {
    zesd.start();
    slurm("prolog", "ZESD_JOB_ID=1.server");
    slurm("prolog", "ZESD_JOB_ID=2.server");
    zesd.awaitUse("ze0", 390);
    slurm("epilog", "ZESD_JOB_ID=2.server");
    slurm("epilog", "ZESD_JOB_ID=1.server");
    JsonNode longer =
        awaitLines(2).stream()
            .filter(line -> line.get("job_id").asText().equals("1.server"))
            .findAny()
            .orElseThrow();
    String usage = Run.of(LAUNCHER, "usage", "--json", log.toString()).output();
    assertThat(parse(usage).at("/total/energy_joules").asDouble())
        .isCloseTo(longer.get("energy_joules").asDouble(), within(0.05));
    assertThat(parse(usage).at("/total/gpu_hours").asDouble() * 3600)
        .isCloseTo(6 * longer.get("seconds").asDouble(), within(0.02));
  }

  @Test
  void aFileOfAnotherBootIsClosedAndALockOnTheFolderHasNoEffect() throws IOException {
    Files.writeString(
        Files.createDirectory(jobs).resolve("1"),
        "ze0\n#zesd id=1\n#zesd user=ann\n#zesd boot=another\n#zesd start=999999.0\n");
    Files.setLastModifiedTime(
        Files.writeString(jobs.resolve("2"), "ze1\n"),
        FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
    Path said = folder.resolve("flock.log");
    Process holder = Run.of("flock", jobs.toString(), "sh", "-c", "echo held; cat").start(said);
    closeLater(holder.getOutputStream());
    eventually(() -> assertThat(said).hasContent("held"));
    zesd.start();
    slurm("epilog", "SLURM_JOB_ID=1");
    runJob("SLURM_JOB_ID=3");

    List<JsonNode> lines = awaitLines(3);
    assertThat(lines.subList(0, 2))
        .allSatisfy(
            line -> {
              assertThat(line.at("/reasons/0").asText()).contains("rebooted");
              assertThat(List.of(line.get("seconds"), line.get("energy_joules")))
                  .allMatch(JsonNode::isNull);
              assertThat(line.get("devices")).hasSize(1);
            });
    assertThat(lines.get(2).get("complete").asBoolean()).isTrue();
    assertThat(zesd.json("/v1/jobs").get("jobs")).isEmpty();
  }

  @Test
  void inAFullFolderEachLineStillHasItsOwner() throws IOException {
    mountSmall(jobs, "16k");
    zesd.start();
    slurm("prolog", "SLURM_JOB_ID=1", "SLURM_JOB_USER=ann");
    Run.of("cp", "/dev/zero", jobs + "/.filler").finish();
    assertThat(runJob("SLURM_JOB_ID=2", "SLURM_JOB_USER=bob")).contains("No space left");
    awaitLines(1);
    slurm("epilog", "SLURM_JOB_ID=1");

    assertThat(awaitLines(2))
        .map(
            line ->
                line.get("user").asText()
                    + " "
                    + line.get("complete")
                    + " "
                    + line.get("devices").size())
        .containsExactly("bob false 6", "ann true 6");
  }

  @Test
  void settingsThatDifferFromTheDaemonsCostNoLineAndAreReported() throws IOException {
    Files.writeString(
        settings,
        Files.readString(settings)
            + "ZESD_JOBS_DIR="
            + folder
            + "/other\nZESD_JOBS_LOG=/shared/old.jsonl\nA=$(touch "
            + folder
            + "/ran)\n");
    zesd.start();
    eventually(() -> assertThat(zesd.runFolder().resolve("closed-jobs")).exists());
    assertThat(zesd.client("doctor", "--json").env("ZESD_JOBS_CONF", settings).output())
        .contains("ZESD_JOBS_DIR=", "ZESD_JOBS_LOG=/shared/old.jsonl", "are not evaluated");
    assertThat(runJob("SLURM_JOB_ID=1")).contains("the daemon watches " + jobs);

    assertThat(onlyLine().get("complete").asBoolean()).isTrue();
    assertThat(zesd.status().get("problems").toString())
        .contains("hook_settings", "/shared/old.jsonl", "the hooks write to");
    assertThat(folder.resolve("other")).isEmptyDirectory();
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @Test
  void aPbsJobThatIsAbortedIsClosedAsIncomplete() throws IOException {
    zesd.start();
    pbs("EXECJOB_BEGIN", SCRIPTS);
    pbs("EXECJOB_ABORT", SCRIPTS);

    assertThat(onlyLine().get("reasons").toString()).contains("aborted");
    eventually(() -> assertThat(zesd.json("/v1/jobs").get("jobs")).isEmpty());
  }

  private String runJob(String... variables) {
    return slurm("prolog", variables) + slurm("epilog", variables);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeffZESD_GRES_DEVICES=ze5,ze4,ze3\r\n\r\n",
        "ZESD_JOBS_TIMEOUT=08\nnumber=x\nZESD_GRES_DEVICES=ze5,ze4,ze3\n",
        "  export ZESD_GRES_DEVICES = ze5, ze4 ,ze3  # reversed\n",
        "zesd_gres_devices=\"/dev/dri/renderD133, /dev/dri/renderD[132,131]\"\n"
      })
  void settingsMeanTheSameHoweverTheyAreSaved(String text) throws IOException {
    Files.writeString(settings, text + Files.readString(settings).replace("\n", "\r\n"));
    assertThat(slurm("prolog", "SLURM_JOB_ID=1", "SLURM_JOB_GPUS=1,2")).isEmpty();
    assertThat(Files.readAllLines(jobs.resolve("1")).subList(0, 2))
        .map(
            id ->
                shared("aurora")
                    .json("/v1/devices/" + id.replace("/dev/dri/", ""))
                    .get("id")
                    .asText())
        .containsExactly("ze4", "ze3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ZESD_GRES_DEVICES=ze5 ze4",
        "ZESD_GRES_DEVICE=ze5",
        "ZESD_GRES_DEVICES: ze5",
        "ZESD_GRES_DEVICES=\"ze5",
        "ZESD_GRES_DEVICES=$(echo ze5)",
        "ZESD_WITHOUT_GRES=no"
      })
  void aBadSettingIsNamedAndBillsNoCard(String line) throws IOException {
    Files.writeString(settings, "# GPUs\n" + line + "\n" + Files.readString(settings));
    assertThat(slurm("prolog", "SLURM_JOB_ID=1", "SLURM_JOB_GPUS=0")).contains("jobs.conf:2: ");
    assertThat(Files.readAllLines(jobs.resolve("1")))
        .isNotEmpty()
        .allMatch(each -> each.startsWith("#zesd "));
  }

  @Test
  void aJobWhoseSettingsAreBadIsLoggedWithTheCause() throws IOException {
    Files.writeString(settings, "# GPUs\nZESD_GRES_DEVICE=ze5\n" + Files.readString(settings));
    zesd.start();
    runJob("SLURM_JOB_ID=1", "SLURM_JOB_GPUS=0");
    assertThat(onlyLine().get("energy_joules").isNull()).isTrue();
    assertThat(onlyLine().at("/reasons/0").asText()).contains("jobs.conf:2: ");
  }

  @Test
  void settingsInUtf16AreRefusedByName() throws IOException {
    Files.writeString(settings, "ZESD_GRES_DEVICES=ze0\n", UTF_16);
    assertThat(
            slurm(
                "prolog",
                "SLURM_JOB_ID=1",
                "SLURM_JOB_GPUS=0",
                "ZESD_JOBS_DIR=" + jobs,
                "ZESD_BIN=" + LAUNCHER))
        .contains("jobs.conf: it is UTF-16");
  }

  @Test
  void epilogsThatRunAtOnceGetWholeLinesAfterOneThatWasCut() throws IOException {
    Files.writeString(log, "{\"format\":\"zesd-rep");
    zesd.start();
    String all = "for id in $(seq 40); do SLURM_JOB_ID=$id \"$0\" & done; wait";
    for (String script : List.of("prolog", "epilog")) {
      Run.of("sh", "-c", all, SCRIPTS.resolve(script).toString())
          .env("ZESD_JOBS_CONF", settings)
          .output();
    }

    eventually(() -> assertThat(log).content().hasLineCount(41));
    assertThat(Files.readAllLines(log).subList(1, 41))
        .map(Scenario::parse)
        .allMatch(line -> line.get("complete").asBoolean());
    assertThat(Files.getPosixFilePermissions(log)).doesNotContain(PosixFilePermission.OTHERS_READ);
  }

  @Test
  void aJobThatBeganUnderTheFirstReleaseIsBilledFromItsMark() throws IOException {
    zesd.start();
    Files.writeString(
        Files.createDirectory(jobs).resolve(".mark.7"), zesd.text("/v1/mark?device=ze1"));
    String began = parse(Files.readString(jobs.resolve(".mark.7"))).get("at").asText();
    Files.writeString(jobs.resolve("7"), "0000:42:00.0\n");
    // In a job of one period, a sample that is stamped 6 ms late would be 3%.
    zesd.awaitUse("ze1", 390);

    slurm("epilog", "SLURM_JOB_ID=7", "SLURM_JOB_GPUS=1");

    assertThat(onlyLine().at("/devices/0/mean_power_watts").asDouble())
        .isCloseTo(390, withinPercentage(3));
    assertThat(onlyLine().get("started_at").asText()).isEqualTo(began);
  }

  @Test
  void runInAJobMeasuresWhatTheSitesSettingsMakeOfSlurmsNumber() throws IOException {
    Files.writeString(settings, "ZESD_GRES_DEVICES=ze5.1,ze5.0\n" + Files.readString(settings));
    zesd.start();
    slurm("prolog", "SLURM_JOB_ID=1", "SLURM_JOB_GPUS=0,1");

    String report =
        Run.of(LAUNCHER, "run", "--json", "true")
            .env("ZESD_SOCKET", zesd.socket())
            .env("ZESD_JOBS_DIR", jobs)
            .env("SLURM_JOB_ID", "1")
            .env("SLURM_STEP_GPUS", "1")
            .finish()
            .err();

    assertThat(column(parse(report).get("devices"), "id")).containsExactly("ze5.0");
  }

  @Test
  void aSecondEpilogAddsNoLineAndTheNextHookClearsUp() throws IOException {
    zesd.start();
    runJob("SLURM_JOB_ID=1");
    slurm("epilog", "SLURM_JOB_ID=1");
    eventually(
        () -> {
          slurm("prolog", "SLURM_JOB_ID=2", "ZESD_WITHOUT_GRES=none");
          assertThat(jobs).isEmptyDirectory();
        });
    assertThat(onlyLine().get("complete").asBoolean()).isTrue();
  }

  @Test
  void linesWithoutAFigureWaitForTheLogAndCountInTheirPeriod() throws IOException {
    zesd.start();
    Files.createDirectory(log);
    String cards = "ZESD_GRES_DEVICES=ze0";
    slurm("prolog", "SLURM_JOB_ID=1", "SLURM_JOB_GPUS=0", cards);
    Instant afterTheStart = Instant.now();
    slurm("prolog", "SLURM_JOB_ID=2", "SLURM_JOB_GPUS=0", cards);
    slurm("epilog", "SLURM_JOB_ID=3", "SLURM_JOB_GPUS=0", cards);
    eventually(() -> assertThat(zesd.problems()).containsExactly("job_log_failed"));
    Files.delete(log);

    eventually(() -> assertThat(log).content().contains("never ran", "left no mark"));
    String usage =
        Run.of(LAUNCHER, "usage", "--json", "--since=" + afterTheStart, "" + log).output();
    assertThat(parse(usage).at("/total/incomplete_reports").asInt()).isEqualTo(2);
  }

  @Test
  void aSuspendedPbsJobHoldsNothing() throws IOException {
    zesd.start();
    pbs("EXECJOB_BEGIN", SCRIPTS);
    pbs("EXECJOB_POSTSUSPEND", SCRIPTS);
    awaitLines(1);
    assertThat(zesd.json("/v1/jobs").get("jobs")).isEmpty();
    pbs("EXECJOB_PRERESUME", SCRIPTS);
    pbs("EXECJOB_END", SCRIPTS);
    assertThat(awaitLines(2)).allMatch(line -> line.get("complete").asBoolean());
  }

  @Test
  void thePartsOfAHeterogeneousJobAreOneJob() throws IOException {
    zesd.start();
    String[] part = {
      "SLURM_JOB_ID=101", "SLURM_HET_JOB_ID=100", "SLURM_JOB_GPUS=1", "ZESD_GRES_DEVICES=ze0,ze4"
    };
    slurm("prolog", part);
    assertThat(zesd.client("job", "100").output()).contains("ze4");
    assertThat(
            zesd.client("mark")
                .env("ZESD_JOBS_DIR", jobs)
                .env("SLURM_JOB_ID", 100)
                .env("SLURM_STEP_GPUS", 1)
                .output())
        .contains("ze4");
    slurm("epilog", part);
    runJob(
        "SLURM_JOB_ID=100",
        "SLURM_HET_JOB_ID=100",
        "SLURM_JOB_GPUS=0",
        "ZESD_GRES_DEVICES=ze0,ze4");
    awaitLines(2);
    assertThat(
            parse(Run.of(LAUNCHER, "usage", "--json", log.toString()).output())
                .at("/total/jobs")
                .asInt())
        .isOne();
    assertThat(
            parse(Run.of(LAUNCHER, "sum", "--json", "--job=100", log.toString()).output())
                .get("devices"))
        .hasSize(2);
  }

  @Test
  void theSameNumberFromTwoSlurmdsIsNotTheSameCard() throws IOException {
    slurm("prolog", "SLURM_JOB_ID=1", "SLURM_JOB_GPUS=0", "ZESD_GRES_DEVICES=ze0");
    slurm("prolog", "SLURM_JOB_ID=2", "SLURM_JOB_GPUS=0", "ZESD_GRES_DEVICES=ze1");
    assertThat(jobs.resolve("1")).exists();
  }
}
