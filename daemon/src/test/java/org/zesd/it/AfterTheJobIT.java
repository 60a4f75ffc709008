package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a run's or a job's owner learns on the node, and what the site and a vendor do. */
class AfterTheJobIT extends Scenario {
  @Test
  void aReportSaysWhyARunWasSlow() throws IOException {
    String[] lines = {
      "[device *]",
      "load = 0",
      "[device " + AURORA.get(1) + "]",
      "load = 0.9",
      "throttle = 1",
      "frequency_mhz = 600",
      "[device " + AURORA.get(0) + "]"
    };
    NodeFile node = node("aurora", lines);
    Zesd zesd = simulate(node).start().awaitWarmUp();
    Path report = folder.resolve("report");
    Path mark = Files.writeString(folder.resolve("mark"), zesd.client("mark").output());
    assertThat(
            zesd.client("run", "--output", report.toString(), "/bin/sh", "-c", "sleep 2.5; exit 3")
                .finish()
                .exitCode())
        .isEqualTo(3);
    assertThat(report)
        .content()
        .contains("\"command\":\"sh\",\"exit_code\":3", "\"throttled_frequency_hertz\":600000000");
    assertThat(Run.of(LAUNCHER, "sum", report.toString()).output())
        .contains(
            ": sh failed, with exit code 3\n",
            ": ze1 was throttled by power",
            "\n5 of 6 GPUs were never used\n");

    node.set(
        Stream.concat(Stream.of(lines), Stream.of("ras_uncorrectable = 3")).toArray(String[]::new));
    eventually(
        () ->
            assertThat(zesd.client("since", mark.toString()).output())
                .contains(
                    "\nze1 was throttled by power for 100% of the time, at a mean of 600 of 1600 MHz\n",
                    "\nze0 had 3 uncorrectable errors, so results may be wrong\n",
                    "\n5 of 6 GPUs were never used\n"));
  }

  @Test
  void aCommandsOddNameCostsNoReport() {
    String script =
        "name=$(printf 'a\\377&b'); ln -s /bin/true \"$1/$name\"; exec \"$0\" run --json \"$1/$name\"";
    JsonNode report =
        parse(
            Run.of("sh", "-c", script, LAUNCHER, folder.toString())
                .env("ZESD_SOCKET", shared("aurora").socket())
                .finish()
                .err());
    assertThat(report.get("command").asText()).matches("a.&b");
    assertThat(report.get("devices")).hasSize(6);
  }

  @Test
  void anEndedJobsReportOutlastsARestartAndLabelsOpenItToNobodyElse() throws IOException {
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Files.writeString(jobs.resolve("own"), "ze0\n#zesd uid=65534\n");
    Files.writeString(jobs.resolve("other"), "ze1\n#zesd uid=7\n#zesd user=bob\n");
    Zesd zesd =
        simulate(node("aurora"), "--jobs-dir", jobs.toString(), "--job-owner-labels")
            .start()
            .awaitWarmUp();
    assertThat(zesd.scrape().values("ze_job_info", "user=bob")).hasSize(1);
    Files.delete(jobs.resolve("own"));
    Files.delete(jobs.resolve("other"));
    Zesd.awaitLines(zesd.jobLog(), 2);
    zesd.close();
    zesd.start();

    Run asOwner = zesd.curl("/v1/jobs/own").under(asNobody());
    assertThat(asOwner.output()).contains("ended_at");
    assertThat(zesd.curl("/v1/jobs/other").under(asNobody()).finish().out()).doesNotContain("bob");
    assertThat(
            column(
                parse(zesd.curl("/v1/job-reports").under(asNobody()).output()).get("reports"),
                "job_id"))
        .containsExactly("own");
    assertThat(zesd.json("/v1/job-reports").get("reports")).isEmpty();
  }

  @Test
  void onlyRootAndTheVendorGetSerials() throws IOException {
    List<String> nobody = asNobody();
    Zesd zesd =
        simulate(node("aurora", "[device " + AURORA.get(0) + "]", "serial = LQAC77")).start();
    assertThat(zesd.client("devices", "ze0").output()).contains("LQAC77");
    assertThat(zesd.curl("/v1/devices").output()).contains("LQAC77");
    assertThat(zesd.curl("/v1/devices").under(nobody).output() + zesd.text("/v1/devices"))
        .doesNotContain("LQAC77");

    Path dmesg = Files.createDirectory(folder.resolve("bin")).resolve("dmesg");
    chmod(
        Files.writeString(
            dmesg, "#!/bin/sh\necho 'i915 0000:18:00.0: GPU HANG'; echo 'eth0: exe is up'\n"),
        "rwxr-xr-x");
    String archive = folder.resolve("ticket.tar.gz").toString();
    zesd.client("doctor", "--bundle", archive, "--vendor")
        .env("PATH", dmesg.getParent() + ":" + System.getenv("PATH"))
        .finish();
    assertThat(Run.of("tar", "-xzOf", archive).output())
        .contains("LQAC77", "GPU HANG")
        .doesNotContain("eth0: exe");
  }
}
