package org.zesd.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/** What each release stored on the simulated Aurora node, which every later one must open. */
class ReleasedFilesIT extends Scenario {
  private static final Path FIRST = CHECKOUT.resolve("daemon/src/test/released/0.1.0");
  private static final Path SECOND = FIRST.resolveSibling("0.2.0");

  /** The files are of a boot with this id, which each test replaces with the present one. */
  private static final String BOOT = "00000000-0000-4000-8000-000000000010";

  private static String thisBoot() throws IOException {
    return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
  }

  @Test
  void theLedgerGoesOnAndAMarkIsCountedFromIt() throws IOException {
    Zesd zesd = simulate(node("aurora")).env("ZESD_NODE_NAME", "node1");
    copyToThisBoot(FIRST.resolve("ledger"), zesd.runFolder().resolve("ledger.simulated"));
    String mark = Files.readString(FIRST.resolve("mark.json"));
    Path markFile = Files.writeString(folder.resolve("mark"), mark.replace(BOOT, thisBoot()));

    zesd.start();

    JsonNode marked = parse(mark).at("/devices/0");
    assertThat(zesd.energy("ze0").get("epoch")).isEqualTo(marked.get("epoch"));
    assertThat(zesd.energy("ze0").get("energy_joules").asDouble())
        .isGreaterThan(marked.get("energy_joules").asDouble());
    JsonNode report = parse(zesd.client("since", markFile.toString(), "--json").output());
    assertThat(column(report.get("devices"), "bdf")).isEqualTo(AURORA);
    assertThat(report.get("energy_joules").asDouble()).isPositive();
  }

  @Test
  void aReportAndEachLineOfTheJobLogAddUpAsTheyAre() throws IOException {
    List<String> reports = new ArrayList<>(Files.readAllLines(FIRST.resolve("jobs.jsonl")));
    reports.add(Files.readString(FIRST.resolve("report.json")));
    reports.addAll(Files.readAllLines(SECOND.resolve("jobs.jsonl")));
    assertThat(reports).hasSize(6);

    for (String report : reports) {
      Path file = Files.writeString(folder.resolve("report"), report);
      JsonNode sum = parse(Run.of(LAUNCHER, "sum", "--json", file.toString()).output());
      for (String field : List.of("energy_joules", "seconds", "complete", "simulated")) {
        assertThat(sum.get(field)).as(field).isEqualTo(parse(report).get(field));
      }
      assertThat(sum.get("devices")).hasSameSizeAs(parse(report).get("devices"));
    }
  }

  @Test
  void theRunFolderAndTheJobsOfTheSecondReleaseGoOn() throws IOException {
    try (Stream<Path> files = Files.walk(SECOND)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        copyToThisBoot(file, folder.resolve(SECOND.relativize(file)));
      }
    }
    before(
        Duration.ofMinutes(5),
        () ->
            assertThat(System.nanoTime() / 1e9)
                .as("the uptime, which must be past the files' times")
                .isGreaterThan(260));
    Zesd zesd =
        simulate(
                node("aurora"),
                "--jobs-dir",
                folder + "/jobs-dir",
                "--kubelet-socket",
                folder + "/absent")
            .start();
    eventually(
        () ->
            assertThat(column(zesd.json("/v1/jobs").get("jobs"), "id"))
                .containsExactly("54", "team/train"));

    assertThat(Files.readString(SECOND.resolve("run/jobs")))
        .contains(zesd.energy("ze0").get("epoch").toString());
    // The simulated counters have begun anew, so the figures are lower bounds from the old marks.
    JsonNode job = parse(zesd.client("job", "54", "--json").output());
    assertThat(job.get("started_at").asText()).isEqualTo("2026-12-31T03:40:09.512Z");
    assertThat(job.get("user").asText()).isEqualTo("alice");
    assertThat(job.get("energy_joules").asDouble()).isGreaterThan(2 * 390 * 10);
    JsonNode pod = zesd.json("/v1/jobs/team/train");
    assertThat(pod.get("started_at").asText()).isEqualTo("2026-12-31T03:39:58.591Z");
    assertThat(pod.get("energy_joules").asDouble()).isGreaterThan(390 * 20);
    assertThat(zesd.curl("/v1/jobs/55?start=238.057297").output()).contains("1961.765");
    assertThat(zesd.client("events").output()).contains("hot, at 99 C (job 54)");
    assertThat(job.get("share_joules")).isEqualTo(job.get("energy_joules"));
    assertThat(pod.get("share_joules")).isEqualTo(pod.get("energy_joules"));

    Files.move(
        folder.resolve("jobs-dir/54"),
        folder.resolve("jobs-dir/.ended.54." + System.nanoTime() / 1_000_000_000 + ".0"));
    eventually(() -> assertThat(zesd.jobLog()).content().hasLineCount(2));
    List<Path> logs =
        List.of(FIRST.resolve("jobs.jsonl"), SECOND.resolve("jobs.jsonl"), zesd.jobLog());
    double sum = 0;
    for (Path log : logs) {
      sum +=
          Files.readAllLines(log).stream()
              .mapToDouble(line -> parse(line).get("energy_joules").asDouble())
              .sum();
    }
    String usage =
        Run.of(LAUNCHER, "usage", "--json")
            .args(logs.stream().map(Path::toString).toArray(String[]::new))
            .output();
    assertThat(parse(usage).at("/total/energy_joules").asDouble()).isCloseTo(sum, within(0.01));
  }

  @Test
  void aSavedNodeOfTheSecondReleaseIsHeldAgainstThisOne() {
    String saved = SECOND.resolve("node.json").toString();
    assertThat(shared("aurora").client("check", "--expect", saved).output())
        .isEqualTo("No findings.\n");
    assertThat(shared("arc").client("check", "--expect", saved).finish().out())
        .contains("Max 1550 is missing");
  }

  private static void copyToThisBoot(Path from, Path to) throws IOException {
    byte[] bytes =
        Files.readString(from, ISO_8859_1).replace(BOOT, thisBoot()).getBytes(ISO_8859_1);
    if (from.getFileName().toString().startsWith("ledger")) {
      CRC32 checksum = new CRC32();
      checksum.update(bytes, 0, bytes.length - 4);
      ByteBuffer.wrap(bytes).putInt(bytes.length - 4, (int) checksum.getValue());
    }
    Files.createDirectories(to.getParent());
    Files.write(to, bytes);
  }
}
