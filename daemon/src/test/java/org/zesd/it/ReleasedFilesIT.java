package org.zesd.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/** What release 0.1.0 stored on the simulated Aurora node, which every later one must open. */
class ReleasedFilesIT extends Scenario {
  private static final Path RELEASE = CHECKOUT.resolve("daemon/src/test/released/0.1.0");

  /** The files are of a boot with this id, which each test replaces with the present one. */
  private static final String BOOT = "00000000-0000-4000-8000-000000000010";

  private static String thisBoot() throws IOException {
    return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
  }

  @Test
  void theLedgerGoesOnAndAMarkIsCountedFromIt() throws IOException {
    Zesd zesd = simulate(node("aurora")).env("ZESD_NODE_NAME", "node1");
    byte[] ledger =
        Files.readString(RELEASE.resolve("ledger"), ISO_8859_1)
            .replace(BOOT, thisBoot())
            .getBytes(ISO_8859_1);
    CRC32 checksum = new CRC32();
    checksum.update(ledger, 0, ledger.length - 4);
    ByteBuffer.wrap(ledger).putInt(ledger.length - 4, (int) checksum.getValue());
    Files.write(Files.createDirectory(zesd.runFolder()).resolve("ledger.simulated"), ledger);
    String mark = Files.readString(RELEASE.resolve("mark.json"));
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
    List<String> reports = new ArrayList<>(Files.readAllLines(RELEASE.resolve("jobs.jsonl")));
    reports.add(Files.readString(RELEASE.resolve("report.json")));
    assertThat(reports).hasSize(3);

    for (String report : reports) {
      Path file = Files.writeString(folder.resolve("report"), report);
      JsonNode sum = parse(Run.of(LAUNCHER, "sum", "--json", file.toString()).output());
      for (String field : List.of("energy_joules", "seconds", "complete", "simulated")) {
        assertThat(sum.get(field)).as(field).isEqualTo(parse(report).get(field));
      }
      assertThat(sum.get("devices")).hasSameSizeAs(parse(report).get("devices"));
    }
  }
}
