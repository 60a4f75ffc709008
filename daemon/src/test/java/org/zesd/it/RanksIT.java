package org.zesd.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many ranks that measure themselves, and the files that they leave. */
class RanksIT extends Scenario {
  private Zesd zesd;

  @BeforeEach
  void start() {
    zesd = shared("aurora", HALF_LOAD);
  }

  /** In the script, {@code zesd} is the launcher. */
  private Run shell(String script) {
    return Run.of("bash", "-c", "cd \"$0\"; " + script, folder.toString())
        .env("PATH", BUILT + "/bin:" + System.getenv("PATH"))
        .env("ZESD_SOCKET", zesd.socket());
  }

  @Test
  void everyRankIsCompleteWithoutAJava() throws IOException {
    String ranks =
        "for r in {0..103}; do PMI_RANK=$r zesd run --output e.%r.json true & done; wait";
    shell("zesd mark >m && zesd since m && " + ranks)
        .env("JAVA_TOOL_OPTIONS", "-XX:+NoJvmCanStart -XX:+UseG1GC")
        // The sanitizers reserve terabytes.
        .env("PATH", Product.SHIPPED.folder() + "/bin:" + System.getenv("PATH"))
        .under(List.of("prlimit", "--as=" + (200 << 20)))
        .output();

    for (int rank = 0; rank < 104; rank++) {
      JsonNode report = parse(Files.readString(folder.resolve("e." + rank + ".json")));
      assertThat(report.get("complete").asBoolean()).as("%s", report).isTrue();
      assertThat(report.get("rank").asInt()).isEqualTo(rank);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"&", ";"})
  void ranksThatNameOneFileLoseNoReport(String joiner) {
    String launch =
        "for r in 0 1 2 3; do PMI_RANK=$r timeout 60 zesd run --device ze$r --output energy.%h.json sleep 0.3 "
            + joiner
            + " done; wait";
    shell(launch).output();
    Run.Result again = shell(launch).finish().succeeded();

    // A first rank that ends before the others begin still sees their files of the launch before.
    assertThat(again.err().lines())
        .filteredOn(line -> joiner.equals("&") || !line.contains("left from an earlier launch"))
        .hasSize(3)
        .allMatch(line -> line.contains("put %r in the name"));
    JsonNode sum = parse(shell("zesd sum --json energy.*.json").output());
    assertThat(column(sum.get("devices"), "id"))
        .containsExactlyInAnyOrder("ze0", "ze1", "ze2", "ze3");
    assertThat(sum.get("complete").asBoolean()).isTrue();
    assertThat(shell("zesd run --output energy.%h.json true; :").finish().err().lines())
        .hasSize(3)
        .allMatch(line -> line.contains("left from an earlier launch"));
  }

  @Test
  void aRunThatIsKilledLeavesNoEarlierReportInItsPlace() {
    String sum =
        shell("zesd run --output r true; zesd run --output r sh -c 'kill -9 $PPID'; zesd sum r")
            .output();

    assertThat(sum).contains("unknown", "Incomplete:", "was killed");
  }

  @Test
  void noVariableIsOnACommandLine() {
    String seen =
        shell("env db.password=hunter2 zesd run sh -c 'cat /proc/$PPID/cmdline /proc/$$/cmdline'")
            .output();

    assertThat(seen).contains("zesd-client").doesNotContain("hunter2");
    assertThat(zesd.client("run", "printenv", "db.password").env("db.password", "hunter2").output())
        .isEqualTo("hunter2\n");
  }

  @Test
  void aFrozenDaemonKeepsNoPipeOpen() {
    zesd = simulate(node("arc")).start();
    zesd.signal("STOP");
    closeLater(() -> zesd.signal("CONT"));

    List<String> seconds =
        shell("{ zesd run true 2>err; echo $SECONDS; } | cat; echo $SECONDS")
            .output()
            .lines()
            .toList();

    assertThat(Integer.parseInt(seconds.get(1)))
        .isLessThan(20)
        .isCloseTo(Integer.parseInt(seconds.get(0)), within(1));
    assertThat(folder.resolve("err")).content().contains("it is silent");
  }

  @Test
  void aDeviceThatIsUnknownIsToldAtTheStartAndADeviceFileIsKnown() {
    Measurement job = closeLater(new Measurement(zesd, folder, "--device", "ze9"));
    eventually(() -> assertThat(job.log()).content().contains("warning", "'ze9'"));
    assertThat(job.end().get("complete").asBoolean()).isFalse();

    Measurement byFile =
        closeLater(
            new Measurement(
                zesd,
                folder,
                "--device=/dev/dri/renderD128",
                "--device=/dev/dri/by-path/pci-0000:6c:00.0-render"));
    assertThat(column(byFile.end().get("devices"), "id")).containsExactly("ze0", "ze2");
  }

  @Test
  void tenThousandLargeReportsAddUpInASmallHeap() throws IOException {
    String devices =
        IntStream.range(0, 36)
            .mapToObj(
                card ->
                    "{\"id\":\"ze%d\",\"bdf\":\"0000:%02x:00.0\",\"energy_joules\":10,\"reason\":null}"
                        .formatted(card, card + 10))
            .collect(joining(","));
    String report =
        """
        {"format":"zesd-report","format_version":1,"node":"NODE","seconds":1,"energy_joules":360,
         "complete":true,"reasons":[],"simulated":false,"devices":[%s]}
        """
            .formatted(devices);
    for (int node = 0; node < 10_000; node++) {
      Files.writeString(folder.resolve("r" + node + ".json"), report.replace("NODE", "n" + node));
    }

    assertThat(
            shell("zesd sum --output sum r*.json; head -c 1000000 sum")
                .env("_JAVA_OPTIONS", "-Xmx24m")
                .output())
        .contains("\"energy_joules\":3600000,\"complete\":true");
  }
}
