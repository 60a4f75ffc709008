package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

/** The commands events, ps, dump, devices ID and doctor --bundle. */
class OperatorCommandsIT extends Scenario {
  private static final String FIRST = "[device 0000:18:00.0]";
  private static final long PID = ProcessHandle.current().pid();

  private Zesd withJob(NodeFile node, String... flags) throws IOException {
    Path jobs = Files.createDirectory(folder.resolve("jobs"));
    Files.writeString(jobs.resolve("42"), "ze0\n");
    return simulate(node, flags).flags("--jobs-dir", jobs.toString()).start();
  }

  private Path inBackground(Run command) {
    Path output = folder.resolve("output");
    Process process = command.start(output);
    closeLater(process::destroyForcibly);
    return output;
  }

  @Test
  void eventsTellWhatHappenedAndOutlastARestart() throws IOException {
    NodeFile node = node("aurora");
    Zesd zesd = withJob(node);
    Path followed = inBackground(zesd.client("events", "--follow", "--since", "1h"));
    eventually(() -> assertThat(followed).content().contains("zesd started"));

    node.set(FIRST, "temperature_celsius = 99", "ras_correctable = 3");
    eventually(() -> assertThat(zesd.log()).contains("ras_correctable_errors rose by 3 to 3"));
    node.set("[port 0000:18:00.0@0:1]", "status = failed", "[device 0001:6c:00.0]", "present = no");
    eventually(() -> assertThat(zesd.log()).contains("ze5 is gone", "ze0.0 - ze1.1 is failed"));
    assertThat(zesd.log()).containsOnlyOnce("ze0 is now warning: hot, at 99 C (job 42)");
    zesd.close();
    node.set();
    zesd.start().probe().destroyForcibly();

    eventually(() -> assertThat(followed).content().contains("the probe ended"));
    assertThat(followed)
        .content()
        .containsOnlyOnce("hot, at 99 C (job 42)")
        .contains("zesd stopped")
        .doesNotContain("killed");
    assertThat(column(parse(zesd.client("events", "--json").output()).get("events"), "kind"))
        .contains("daemon", "health", "errors", "link", "device", "probe");
    assertThat(zesd.client("events", "--since", "2999-01-01T00:00:00Z").output())
        .startsWith("No events.");
    assertThat(zesd.client("events", "--since", "soon").finish().oneLineError(2)).contains("24h");
    String inAnHourInLondon =
        LocalDateTime.now(ZoneOffset.UTC).plusHours(1).toString().replace('T', ' ');
    assertThat(zesd.client("events", "--since", inAnHourInLondon).env("TZ", "Asia/Tokyo").output())
        .contains("zesd started");
  }

  @Test
  void psShowsOwnProcessesAndCountsTheOthers() throws IOException {
    Zesd zesd =
        withJob(
            node("aurora", "[device *]", "load = 0.5", FIRST, "processes = " + PID + ":40000000"));
    zesd.awaitReading("ze0", "processes", "1");
    assertThat(zesd.client("ps").output())
        .containsPattern(
            "ze0 +" + PID + " +" + System.getProperty("user.name") + " .* 38 MiB +42 +\\S+ +java ");
    assertThat(zesd.client("ps").under(asNobody()).output())
        .startsWith("1 process of another user is hidden.")
        .doesNotContain("java");
  }

  @Test
  void dumpPrintsCsvWithEmptyCellsAndEndsQuietlyWithItsPipe() {
    Zesd zesd = simulate(node("aurora", "[device *]", "memory_used_bytes = 4096")).start();
    String fields = "--fields=memory_used_bytes,pcie_lanes";

    assertThat(
            zesd.client("dump", fields, "--device=ze1", "--device=renderD128@1")
                .args("--every=100ms", "--count=2")
                .output())
        .matches(
            "time,device,memory_used_bytes,pcie_lanes\n(2\\S+Z,ze1,4096,16\n2\\S+Z,ze0.1,2048,\n){2}");
    Run.Result piped =
        Run.of("bash", "-o", "pipefail", "-c", "\"$0\" dump --json | head -n 1", LAUNCHER)
            .env("ZESD_SOCKET", zesd.socket())
            .finish();
    assertThat(piped.succeeded().err()).isEmpty();
    assertThat(parse(piped.out()).get("memory_used_bytes").asInt()).isEqualTo(4096);
    assertThat(zesd.client("dump", "--list-fields").output()).contains("power_watts");
    assertThat(zesd.client("dump", "--fields=watts").finish().oneLineError(2)).contains("'watts'");
  }

  @Test
  void dumpGoesOnThroughARestart() {
    Zesd zesd = simulate(node("aurora")).start();
    Path csv =
        inBackground(zesd.client("dump", "--fields=pcie_lanes", "--device=ze0", "--every=200ms"));
    eventually(() -> assertThat(csv).content().contains(",ze0,16\n"));

    zesd.close();
    eventually(() -> assertThat(csv).content().endsWith(",ze0,\n"));
    zesd.start();

    eventually(() -> assertThat(csv).content().endsWith(",ze0,16\n"));
  }

  @Test
  void oneCardIsToldInFull() {
    Zesd zesd = simulate(node("aurora", FIRST, "ecc = enabled", "ras_correctable = 5")).start();

    assertThat(zesd.client("devices", "/dev/dri/renderD128").output().replaceAll(" +", " "))
        .contains(
            "Firmware GFX SIM_1.0",
            "PCIe now Gen5 x16",
            "PCIe at best Gen5 x16",
            "ECC on",
            "Corrected errors 5",
            "Fans - (unsupported)",
            "Link ze0.0 - ze1.1: healthy");
    assertThat(parse(zesd.client("devices", "ze0.1", "--json").output()).at("/device/id").asText())
        .isEqualTo("ze0");
  }

  @Test
  void aBundleHasTheReadingsAndNoSecret() throws IOException {
    Path token = Files.writeString(folder.resolve("token"), "open-sesame");
    chmod(token, "rw-------");
    NodeFile node = node("aurora", FIRST, "serial = LQAC\"77", "processes = " + PID + ":4096");
    Zesd zesd = simulate(node, "--show-serials", "--token-file", token.toString()).start();
    assertThat(zesd.xml()).content().contains("LQAC");
    String archive = folder.resolve("report.tar.gz").toString();

    zesd.client("doctor", "--bundle", archive).finish();

    assertThat(Run.of("tar", "-xzOf", archive).output())
        .contains("\"checks\"", "power_watts", "<topology", "zesd started")
        .doesNotContain("LQAC", "open-sesame", "\"pid\"");
  }
}
