package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The books and the job log through restarts, reboots, and disks that are full or hang. */
class BooksIT extends Scenario {
  private Path jobs;
  private Path data;
  private Path log;
  private NodeFile node;
  private Zesd zesd;

  @BeforeEach
  void configure() throws IOException {
    jobs = Files.createDirectory(folder.resolve("jobs"));
    data = folder.resolve("data");
    log = folder.resolve("node7.jsonl");
    node = node("aurora", HALF_LOAD);
    zesd =
        simulate(node, "--jobs-dir", jobs.toString(), "--data-dir", data.toString())
            .flags("--jobs-log", folder + "/%h.jsonl")
            .env("ZESD_NODE_NAME", "node7");
  }

  private void begin(String id) throws IOException {
    Files.writeString(jobs.resolve(id), "ze0\n#zesd user=alice\n");
    assertThat(zesd.client("job", id).output()).contains("for job " + id);
  }

  private List<JsonNode> awaitLines(int count) throws IOException {
    return Zesd.awaitLines(log, count);
  }

  @Test
  void aRebootKeepsWhatAJobHasUsedAndTheEvents() throws IOException {
    asNobody();
    zesd.start();
    begin("1");
    node.set(HALF_LOAD, "temperature_celsius = 99");
    eventually(() -> assertThat(zesd.text("/v1/events")).contains("hot"));
    double used = parse(zesd.client("job", "1", "--json").output()).get("energy_joules").asDouble();
    zesd.close();
    node.set(HALF_LOAD);
    Run.of("rm", "-r", zesd.runFolder().toString(), jobs.toString()).output();
    Path bootId = Files.writeString(folder.resolve("boot_id"), UUID.randomUUID() + "\n");
    zesd.under(
            List.of(
                "unshare",
                "--mount",
                "sh",
                "-c",
                "mount --bind \"$0\" /proc/sys/kernel/random/boot_id && exec \"$@\"",
                bootId.toString()))
        .start();

    JsonNode line = awaitLines(1).get(0);
    assertThat(line.get("reasons").toString()).contains("rebooted");
    assertThat(line.get("share_joules").asDouble())
        .isBetween(used - 0.5 * 390, line.get("seconds").asDouble() * 400);
    assertThat(line.at("/devices/0/share_seconds")).isEqualTo(line.get("seconds"));
    assertThat(line.get("user").asText()).isEqualTo("alice");
    assertThat(zesd.text("/v1/events")).contains("hot");
  }

  @Test
  void linesOutlastALogThatHangsOrIsFullAndARestart() throws IOException {
    Run.of("mkfifo", log.toString()).output();
    zesd.start();
    for (String id : List.of("1", "2")) {
      begin(id);
      Files.delete(jobs.resolve(id));
    }
    eventually(
        () -> assertThat(zesd.text("/v1/status")).contains("job_log_failed", "does not answer"));
    zesd.kill();
    Files.delete(log);
    Files.createSymbolicLink(log, Path.of("/dev/full"));
    zesd.start();
    eventually(() -> assertThat(zesd.text("/v1/status")).contains("job_log_failed", "No space"));
    Files.delete(log);

    assertThat(awaitLines(2))
        .allMatch(line -> line.get("complete").asBoolean())
        .map(line -> line.get("job_id").asText())
        .containsExactly("1", "2");
    eventually(() -> assertThat(zesd.problems()).isEmpty());
    eventually(() -> assertThat(data).isDirectoryNotContaining("glob:**/waiting.*"));
  }

  @Test
  void aJobsStartOutlastsAFolderThatIsClearedOrFull() throws IOException {
    mountSmall(data, "64k");
    zesd.start();
    begin("1");
    String began = parse(zesd.client("job", "1", "--json").output()).get("started_at").asText();
    Run.of("find", data.toString(), "-mindepth", "1", "-delete").finish();
    eventually(() -> assertThat(data.resolve("jobs")).exists());
    eventually(
        () -> {
          Run.of("sh", "-c", "cat /dev/zero >>\"$0\"", data + "/filler").finish();
          assertThat(zesd.problems()).containsExactly("data_not_saved");
        });
    zesd.kill();
    zesd.start();
    Files.delete(data.resolve("filler"));
    eventually(() -> assertThat(zesd.json("/v1/jobs").get("jobs")).hasSize(1));
    Files.delete(jobs.resolve("1"));

    JsonNode line = awaitLines(1).get(0);
    assertThat(line.get("started_at").asText()).isEqualTo(began);
    assertThat(line.get("complete").asBoolean()).as("%s", line).isTrue();
  }

  @Test
  void onlyRootMaySayThatAJobHasEnded() {
    String path = "/v1/epilog?name=.ended.1.5.0";
    Zesd any = shared("aurora");
    assertThat(any.curl(path, "-d", "ze0").under(asNobody()).output()).contains("403");
    assertThat(Run.of("curl", "-s", "--noproxy", "*", "-d", "ze0", any.url() + path).output())
        .contains("403");
  }

  @Test
  void aFloodOfJobsOnSixtyCardsIsServedAlsoAfterARestart() throws IOException {
    node.set(
        IntStream.range(0, 54)
            .mapToObj(card -> "[device 0002:%02x:00.0]".formatted(card + 1))
            .toArray(String[]::new));
    zesd.flags("--interval", "1s").start();
    assertThat(zesd.devices()).hasSize(60);
    for (int round = 0; round < 2; round++) {
      for (int job = 0; job < 256; job++) {
        Files.writeString(jobs.resolve(round + "-" + job), "all\n");
      }
      eventually(() -> assertThat(zesd.problems()).contains("too_many_jobs"));
      zesd.kill();
      zesd.start();
      eventually(() -> assertThat(zesd.problems()).contains("too_many_jobs"));
      assertThat(zesd.json("/v1/jobs").get("jobs")).hasSize(256);
      Run.of("find", jobs.toString(), "-type", "f", "-delete").output();
      awaitLines(256 * (round + 1));
    }
    eventually(() -> assertThat(zesd.problems()).doesNotContain("too_many_jobs"));
  }
}
