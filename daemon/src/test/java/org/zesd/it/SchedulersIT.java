package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The prolog, epilog and hook, called as Slurm and PBS document it, with no PATH. */
class SchedulersIT extends Scenario {
  private static final Path SCRIPTS = CHECKOUT.resolve("deploy/slurm");
  private static final String PBS_MODULE =
      """
      import sys, types
      EXECJOB_BEGIN, EXECJOB_END, LOG_WARNING = 64, 512, 4
      def accept():
          print("accepted")
          raise SystemExit
      def event():
          job = types.SimpleNamespace(id=sys.argv[2])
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

  private void slurm(String script, String... variables) {
    Run.of("env", "-i", "ZESD_JOBS_CONF=" + settings)
        .args(variables)
        .args(SCRIPTS.resolve(script).toString())
        .output();
  }

  private String pbs(String event, Path scripts) throws IOException {
    Files.writeString(folder.resolve("pbs.py"), PBS_MODULE);
    return Run.of("python3", CHECKOUT.resolve("deploy/pbs/zesd_hook.py").toString())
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
    assertThat(jobs.resolve("4711")).hasContent("0000:42:00.0\n0001:42:00.0@1");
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
    assertThat(jobs).isDirectoryContaining("glob:**/_._a__b____c__-*");
    slurm("epilog", job);

    JsonNode line = onlyLine();
    assertThat(line.get("job_id").asText()).matches("[\\w.-]+");
    assertThat(Run.of(LAUNCHER, "sum", log.toString()).output()).contains("left no mark");
  }
}
