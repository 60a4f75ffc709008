package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code zesd usage} and {@code zesd sum --job}. */
class UsageIT extends Scenario {
  /** An hour of one card and one tile, which use 1 kWh together. */
  private static String line(String job, String node, String user, String day) {
    return """
        {"format":"zesd-report","format_version":1,"job_id":"%s","user":"%s","account":"a","node":"%s",\
        "started_at":"2026-%sT12:00:00.000Z","seconds":3600,"energy_joules":3600000,"complete":true,\
        "reasons":[],"simulated":false,"devices":[\
        {"id":"ze0","bdf":"0000:18:00.0","tile":null,"energy_joules":3000000,"mean_utilization_ratio":0.9},\
        {"id":"ze1.1","bdf":"0000:42:00.0","tile":1,"energy_joules":600000,"mean_utilization_ratio":0.3}]}
        """
        .formatted(job, user, node, day);
  }

  private String log(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private static Run usage(String... arguments) {
    return Run.of(LAUNCHER, "usage").args(arguments);
  }

  @Test
  void aJobOnManyNodesAndALogGivenTwiceCountOnce() throws IOException {
    String first =
        log(
            "n1",
            "\ufeff"
                + line("1", "n1", "ann", "11-02").replace("\n", "\r\n\r\n")
                + line("2", "n1", "bob", "12-01"));
    String second = log("n2", line("1", "n2", "ann", "11-02"));
    Run.of("gzip", "--keep", second).output();

    assertThat(usage("--by", "user", "--csv", first, second, second + ".gz", first).output())
        .isEqualTo(
            """
            user,jobs,gpu_hours,energy_joules,mean_utilization_ratio,reports,incomplete_reports,idle_gpu_hours,peak_memory_used_bytes
            ann,1,3,7200000,0.7,2,0,0,
            bob,1,1.5,3600000,0.7,1,0,0,
            """);
    assertThat(
            usage("--by=node", "--since=2026-11-01", "--until=2026-12-01", first, second + ".gz")
                .output())
        .containsPattern("\nn1 +1 +1.50 +1.000 kWh +70% +0.00 +- +0\n")
        .containsPattern("\n\\(total\\) +1 +3.00 +2.000 kWh ");
    assertThat(
            Run.of(LAUNCHER, "sum", "--job=1", "--expect-nodes=2", first, second, second + ".gz")
                .output())
        .startsWith("GPU energy on 2 nodes: 7200000.0 J");
    assertThat(Run.of(LAUNCHER, "sum", "--job=9", first).finish().oneLineError(1))
        .contains("no report of job 9");
  }

  @Test
  void wastedGpusAreFoundByAnyKeys() throws IOException {
    String wasteful =
        line("2", "n1", "bob", "11-02").replace("0.9}", "0.004,\"peak_memory_used_bytes\":5}");
    String log =
        log(
            "log",
            line("1", "n1", "ann", "11-02")
                + line("1", "n2", "ann", "11-02")
                + wasteful
                + line("3", "n1", "cy", "11-02").replace("\"a\"", "\"b\""));
    assertThat(
            usage("--csv", "--by=job", "--sort=idle_gpu_hours", "--account=a", log)
                .output()
                .lines()
                .skip(1))
        .containsExactly("2,1,1.5,3600000,0.1027,1,0,1,5,bob", "1,1,3,7200000,0.7,2,0,0,,ann");
    assertThat(usage("--by", "user,account", "--sort", "GPU-hours", "--user=cy,ann", log).output())
        .containsPattern("^USER +ACCOUNT +JOBS .*\nann +a +1 .*\ncy +b +1 .*\n\\(total\\) +2 ");
    assertThat(usage("--sort=waste", log).finish().oneLineError(2)).contains("idle_gpu_hours");
  }

  @Test
  void aRequeuedJobsTimeIsThatOfAllItsAttempts() throws IOException {
    String log =
        log(
            "log",
            line("1", "n1", "ann", "11-02")
                + line("1", "n2", "ann", "11-02")
                + line("1", "n1", "ann", "11-03"));
    assertThat(Run.of(LAUNCHER, "sum", "--job=1", log).output()).contains(" J in 7200.0 s\n");
  }

  @Test
  void aJobThatRunsAcrossATimeIsBilledInThePeriodOfItsEnd() throws IOException {
    String time = "2026-11-02T12:30:00Z";
    String log = log("log", line("1", "n1", "ann", "11-02"));
    assertThat(usage("--csv", "--until", time, log).output()).doesNotContain("ann");
    assertThat(usage("--csv", "--since", time, log).output()).contains("ann,1,1.5,3600000");
  }

  @Test
  void ranksThatStartInOneMillisecondAllCount() throws IOException {
    String first = line("1", "n1", "ann", "11-02");
    String ranked = first.replace("\"user\"", "\"rank\":2,\"user\"").replace("0000:", "0002:");
    String log = log("log", first + first.replace("0000:", "0001:") + ranked + ranked);
    assertThat(usage("--csv", log).output()).contains("ann,1,4.5,10800000");
    assertThat(Run.of(LAUNCHER, "sum", "--job=1", log).output()).contains(": 10800000.0 J");
  }

  @Test
  void aCutLineIsNamedAndSkippedAndANameStaysText() throws IOException {
    String cut = line("1", "n1", "ann", "11-02").substring(0, 200) + "\n";
    String log = log("log", cut + line("2", "n1", "=cmd|'x',\\\"y", "11-02"));

    Run.Result result = usage("--csv", log).finish().succeeded();

    assertThat(result.err()).contains(log + ":1 is skipped", "cut short");
    assertThat(result.out().lines().skip(1))
        .containsExactly("\"'=cmd|'x',\"\"y\",1,1.5,3600000,0.7,1,0,0,");
    assertThat(usage("--since=11/02/2026", log).finish().oneLineError(2)).contains("2026-11-01");
  }

  @Test
  void theLogOfTheFirstReleaseAddsUp() {
    String log = CHECKOUT.resolve("daemon/src/test/released/0.1.0/jobs.jsonl").toString();

    JsonNode total = parse(usage("--json", log).output()).get("total");

    assertThat(List.of("jobs", "energy_joules", "incomplete_reports"))
        .map(field -> total.get(field).asText())
        .containsExactly("2", "681.048", "1");
  }

  @Test
  void manyLinesFitASmallHeap() throws IOException {
    Path log = folder.resolve("log");
    try (Writer out = Files.newBufferedWriter(log)) {
      for (int i = 0; i < 200_000; i++) {
        out.write(line("" + i / 100, "n" + i % 100, "u" + i / 100 % 7, "11-02"));
      }
    }

    JsonNode total =
        parse(usage("--json", log.toString()).env("_JAVA_OPTIONS", "-Xms8m -Xmx24m").output())
            .get("total");

    assertThat(total.get("jobs").asInt()).isEqualTo(2000);
    assertThat(total.get("reports").asInt()).isEqualTo(200_000);
  }

  @Test
  void logrotateKeepsEveryLine() throws IOException {
    asNobody();
    String log = log("zesd-jobs.jsonl", line("1", "n1", "ann", "11-02"));
    String rules =
        log(
            "rules",
            Files.readString(CHECKOUT.resolve("deploy/logrotate/zesd"))
                .replace("/var/log", folder.toString()));

    Run.of("/usr/sbin/logrotate", "--force", "--state", folder + "/state", rules).output();

    assertThat(Path.of(log)).isEmptyFile();
    assertThat(Run.of("sh", "-c", "\"$0\" usage \"$1\"*", LAUNCHER, log).output()).contains("ann");
  }
}
