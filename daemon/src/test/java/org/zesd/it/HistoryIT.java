package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The history on disk, through its route and {@code zesd dump}. */
class HistoryIT extends Scenario {
  static void writeAWeek(Zesd zesd, List<String> addresses) throws IOException {
    Run.of(
            "python3",
            CHECKOUT + "/daemon/src/test/history/write-week.py",
            Files.createDirectories(zesd.runFolder()).toString())
        .args(addresses.toArray(String[]::new))
        .output();
  }

  /** Kills it once it has some seconds on disk, and starts it as if on a new boot. */
  static void crashAndReboot(Zesd zesd, Path folder, Runnable meanwhile) throws IOException {
    asNobody();
    eventually(
        () -> assertThat(zesd.json("/v1/history?since=1m").get("times")).hasSizeGreaterThan(3));
    zesd.kill();
    Instant gapEnds = Instant.now().plusSeconds(4);
    meanwhile.run();
    Path bootId = Files.writeString(folder.resolve("boot_id"), UUID.randomUUID() + "\n");
    eventually(() -> assertThat(Instant.now()).isAfter(gapEnds));
    zesd.under(
            List.of(
                "unshare",
                "--mount",
                "sh",
                "-ec",
                "mount --bind $0 /proc/sys/kernel/random/boot_id; exec \"$@\"",
                bootId.toString()))
        .start()
        .awaitWarmUp();
  }

  @Test
  void afterACrashAndARebootDumpShowsTheTimeBeforeAndTheGapAndACardThatIsNoMore()
      throws IOException {
    NodeFile node = node("arc", HALF_LOAD);
    Zesd zesd = simulate(node, "--data-dir", folder + "/data").start();

    crashAndReboot(
        zesd,
        folder,
        () -> {
          Run.of("rm", "-r", zesd.runFolder().toString()).output();
          new NodeFile(node.path(), "[device 0000:08:00.0]").set("load = 1");
        });

    eventually(
        () ->
            assertThat(
                    zesd.client(
                            "dump",
                            "--since",
                            "5m",
                            "--fields",
                            "utilization_ratio",
                            "--device",
                            "ze0")
                        .output())
                .matches(
                    "time,device,utilization_ratio\n(.*,ze0,0\\.(5|49).*\n){2,}(.*,ze0,\n)+(.*,ze0,(1|0\\.99.*)\n)+"));
    assertThat(zesd.client("dump", "--since", "12h", "--until", "0s").output())
        .startsWith(
            "time,device,power_watts,utilization_ratio,memory_used_bytes,temperature_celsius,peak_")
        .containsPattern(":00.000Z,0000:03:00.0,11[0-9]");
    assertThat(zesd.client("dump", "--since", "1h", "--fields", "fan_rpm").finish().oneLineError(2))
        .contains("peak_power_watts");
    assertThat(zesd.client("dump", "--since", "3h", "--until", "2h").finish().err())
        .contains("nothing from that time");
    assertThat(zesd.refusal("/v1/history?since=9d&until=8d", 410)).contains("a week");
    assertThat(zesd.refusal("/v1/history?since=1h&step=90s", 400)).contains("whole minutes");
  }

  @Test
  void aWeekOfSixtyCardsIsServedWithinTheHeap() throws IOException {
    List<String> addresses =
        IntStream.range(0, 60).mapToObj(card -> "%04x:18:00.0".formatted(card)).toList();
    NodeFile node =
        new NodeFile(folder.resolve("test.node"), "")
            .set(
                addresses.stream()
                    .map(address -> "[device " + address + "]\ntiles = 2")
                    .toArray(String[]::new));
    Zesd zesd = simulate(node, "--interval", "1s").env("ZESD_JAVA_OPTS", "-Xmx48m");
    writeAWeek(zesd, addresses);
    zesd.start();

    Path week = folder.resolve("week.json");
    zesd.curl("/v1/history?since=7d", "--fail", "--output", week.toString()).output();

    assertThat(Files.size(week)).isGreaterThan(2 * (48L << 20));
    assertThat(Run.of("tail", "-c", "9", week.toString()).output()).endsWith("]}]}]}\n");
    List<String> rows =
        zesd.client(
                "dump",
                "--since",
                "7d",
                "--until",
                "1h",
                "--device",
                "ze59.1",
                "--fields",
                "power_watts,peak_power_watts")
            .output()
            .lines()
            .skip(1)
            .toList();
    assertThat(rows)
        .hasSizeBetween(10_018, 10_021)
        .doesNotHaveDuplicates()
        .isSorted()
        .allSatisfy(
            row -> {
              int minute = Integer.parseInt(row.substring(14, 16));
              assertThat(row).endsWith(",ze59.1," + (100 + minute) + "," + (150 + minute));
            });
  }

  @Test
  void aFullDiskCostsOnlyHistoryWhichCatchesUpOnceThereIsRoom() throws IOException {
    Path data = folder.resolve("data");
    mountSmall(data, "256k");
    Run.of("dd", "if=/dev/zero", "of=" + data.resolve("filler")).finish();
    Zesd zesd = simulate(node("arc"), "--data-dir", data.toString()).start().awaitWarmUp();

    assertThat(zesd.json("/v1/history?since=1m").get("times")).isEmpty();
    eventually(() -> assertThat(zesd.problems()).contains("history_not_saved"));
    JsonNode first = zesd.json("/v1/history").at("/times/0");

    Files.delete(data.resolve("filler"));

    assertThat(zesd.json("/v1/history?since=5m").at("/times/0")).isEqualTo(first);
    eventually(() -> assertThat(zesd.problems()).doesNotContain("history_not_saved"));
  }
}
