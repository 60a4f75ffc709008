package org.zesd.it;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    zesd = simulate(node("aurora", "[device *]", "load = 0.5"), "--jobs-dir", jobs.toString());
    settings =
        Files.write(
            folder.resolve("jobs.conf"),
            List.of(
                "ZESD_JOBS_DIR='" + jobs + "'",
                "ZESD_JOBS_LOG='" + log + "'",
                "ZESD_SOCKET='" + zesd.socket() + "'",
                "ZESD_BIN=${ZESD_BIN:-'" + LAUNCHER + "'}",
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

  private JsonNode onlyLine() throws IOException {
    List<String> lines = Files.readAllLines(log);
    assertThat(lines).hasSize(1);
    assertThat(jobs).isEmptyDirectory();
    return parse(lines.get(0));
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
  void aHungZesdAndAnOddIdStillGiveOneLineAndSuccess() throws IOException {
    Path hung = Files.writeString(folder.resolve("hung"), "#!/bin/sh\nexec sleep 600\n");
    chmod(hung, "rwxr-xr-x");
    String[] job = {
      "SLURM_JOB_ID=../a \"b\"\n$(c)*",
      "SLURM_JOB_GPUS=1",
      "ZESD_BIN=" + hung,
      "ZESD_JOBS_TIMEOUT=1"
    };
    slurm("prolog", job);
    slurm("epilog", job);

    JsonNode line = parse(Files.readString(log));
    assertThat(line.get("job_id").asText()).startsWith("_._a__b____c__-");
    assertThat(Run.of(LAUNCHER, "sum", log.toString()).output()).contains("left no mark");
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
        "A=${NOPE:?x}",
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
        .contains("jobs.conf:1: it is UTF-16");
  }

  @Test
  void epilogsThatRunAtOnceWriteWholeLinesAfterOneThatWasCut() throws IOException {
    Files.writeString(log, "{\"format\":\"zesd-rep");
    zesd.start();
    String all = "for id in $(seq 40); do SLURM_JOB_ID=$id \"$0\" & done; wait";
    for (String script : List.of("prolog", "epilog")) {
      Run.of("sh", "-c", all, SCRIPTS.resolve(script).toString())
          .env("ZESD_JOBS_CONF", settings)
          .output();
    }

    assertThat(Files.readAllLines(log).subList(1, 41))
        .map(Scenario::parse)
        .allMatch(line -> line.get("complete").asBoolean());
    assertThat(Files.getPosixFilePermissions(log)).doesNotContain(PosixFilePermission.OTHERS_READ);
  }

  @Test
  void aJobThatBeganUnderTheLastReleaseIsBilledFromItsMark() throws IOException {
    zesd.start();
    Files.writeString(Files.createDirectory(jobs).resolve("7"), "0000:42:00.0\n");
    Files.writeString(jobs.resolve(".mark.7"), zesd.text("/v1/mark?device=ze1"));
    // In a job of one period, a sample that is stamped 6 ms late would be 3%.
    zesd.awaitUse("ze1", 390);

    slurm("epilog", "SLURM_JOB_ID=7", "SLURM_JOB_GPUS=1");

    assertThat(onlyLine().at("/devices/0/mean_power_watts").asDouble())
        .isCloseTo(390, withinPercentage(3));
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
  void aSecondEpilogAddsNoLine() throws IOException {
    zesd.start();
    runJob("SLURM_JOB_ID=1");
    slurm("epilog", "SLURM_JOB_ID=1");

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
    Files.delete(log);

    eventually(() -> assertThat(log).content().contains("never ran", "left no mark"));
    String usage =
        Run.of(LAUNCHER, "usage", "--json", "--since=" + afterTheStart, "" + log).output();
    assertThat(parse(usage).at("/total/incomplete_reports").asInt()).isEqualTo(2);
  }
}
