package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the daemon tells of running jobs, and to whom. */
class JobsIT extends Scenario {
  private Zesd start(String... flags) throws IOException {
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Zesd zesd =
        simulate(node("aurora", "[device *]", "load = 0.5"), "--jobs-dir", jobs.toString())
            .flags(flags)
            .start();
    Files.writeString(
        jobs.resolve("1"),
        "ze0.0\nze1\n#zesd uid=65534\n#zesd user=alice\n#zesd account=physics\n");
    Files.writeString(jobs.resolve("2"), "ze0.1\n#zesd uid=1000\n#zesd user=bob\n");
    eventually(() -> assertThat(zesd.json("/v1/jobs").get("jobs")).hasSize(2));
    zesd.awaitWarmUp();
    return zesd;
  }

  @Test
  void jobsOnTwoTilesDoNotShareTheCardAndEachTileShowsItsOwn() throws IOException {
    Zesd zesd = start();

    assertThat(zesd.reading("ze0", "shared")).isEqualTo("false");
    assertThat(zesd.telemetry("ze0.1").get("jobs").toString()).isEqualTo("[\"2\"]");
    assertThat(zesd.client("top").output())
        .containsPattern("\nze0 .* 1,2\n")
        .containsPattern("\nze1.1 .* 1\n");
    assertThat(zesd.client("jobs").output())
        .containsPattern("\n1 +alice +physics +ze0.0,ze1 +0:00:\\d\\d +5\\d\\d.\\d W +50% ");
    JsonNode report = parse(zesd.client("job", "--json").env("SLURM_JOB_ID", 1).output());
    assertThat(report.get("complete").asBoolean()).as("%s", report).isTrue();
    assertThat(report.at("/devices/1/mean_utilization_ratio").asDouble())
        .isCloseTo(0.5, within(0.02));
    assertThat(zesd.client("job", "3").finish().oneLineError(1)).contains("no job '3'");
  }

  @Test
  void aJobGetsATileThatComesUpAfterItsFileWasRead() throws IOException {
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Files.setLastModifiedTime(
        Files.writeString(jobs.resolve("1"), "ze0\nze5.1\n"),
        FileTime.from(Instant.now().minusSeconds(5)));
    NodeFile node = node("aurora", "[device 0001:6c:00.0]", "present = no");
    Zesd zesd = simulate(node, "--jobs-dir", jobs.toString()).start();
    eventually(() -> assertThat(zesd.problems()).contains("bad_job_file"));

    node.set();
    zesd.signal("HUP");

    eventually(() -> assertThat(zesd.json("/v1/jobs").at("/jobs/0/devices")).hasSize(2));
    assertThat(zesd.problems()).doesNotContain("bad_job_file");
  }

  @Test
  void anOwnerIsForThatUserAndRootToKnow() throws IOException {
    Zesd zesd = start();

    assertThat(zesd.client("jobs", "--json").under(asNobody()).output())
        .contains("alice")
        .doesNotContain("bob", "\"uid\":1000");
    assertThat(zesd.client("job").under(asNobody()).output()).contains("for job 1");
    assertThat(zesd.client("job", "2").under(asNobody()).finish().oneLineError(1))
        .contains("owner");
    assertThat(zesd.text("/v1/jobs") + zesd.text("/metrics"))
        .doesNotContain("alice", "physics", "bob");
    zesd.refusal("/v1/jobs/1", 403);
  }

  @Test
  void aFlagShowsOwnersToAll() throws IOException {
    Zesd zesd = start("--show-job-owners");

    assertThat(zesd.json("/v1/jobs/2").get("user").asText()).isEqualTo("bob");
    assertThat(zesd.scrape().values("ze_job_info", "user=alice", "account=physics")).hasSize(2);
  }

  @Test
  void anIdMayHoldAnyCharacter() throws IOException {
    Zesd zesd = start();
    List<String> ids = List.of("50%25\\a;b?c#d +\u00e9", "a/b/c");
    for (String id : ids) {
      Files.writeString(folder.resolve("jobs/odd" + ids.indexOf(id)), "ze2\n#zesd id=" + id + "\n");
      // Through a pipe, since this JVM's locale may not be UTF-8.
      Run job =
          Run.of("sh", "-c", "\"$0\" job --json \"$(cat)\"", LAUNCHER)
              .env("ZESD_SOCKET", zesd.socket());
      assertThat(parse(job.input(id).output()).get("job_id").asText()).isEqualTo(id);
    }
    assertThat(zesd.client("devices", "50%\\").finish().oneLineError(1)).contains("named '50%\\'");
  }

  @Test
  void aUserWithNoPasswdEntryServesInAFolderOfTheirOwnAndFindsTheirJob() throws IOException {
    asNobody();
    String uid = "3000004711";
    List<String> stranger =
        List.of("setpriv", "--reuid=" + uid, "--regid=" + uid, "--clear-groups");
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Files.writeString(jobs.resolve("7"), "ze0\n#zesd uid=" + uid + "\n");
    Zesd zesd = zesd("--simulate", "arc", "--jobs-dir", jobs.toString()).under(stranger);
    Run.of("install", "-d", "-o", uid, zesd.runFolder().toString()).output();
    zesd.start();

    eventually(() -> assertThat(zesd.json("/v1/jobs").get("jobs")).hasSize(1));
    assertThat(zesd.client("job").under(stranger).output()).contains("for job 7");
  }
}
