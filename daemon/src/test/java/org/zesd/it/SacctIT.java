package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that use Slurm's accounting, against its recorded answers and with no daemon. */
class SacctIT extends Scenario {
  private static final Path RECORDED = CHECKOUT.resolve("daemon/src/test/slurm/recorded");
  private static final String LOG = RECORDED.resolve("jobs.jsonl").toString();

  private Path records;

  @BeforeEach
  void replay() throws IOException {
    records = Files.copy(RECORDED.resolve("sacct.txt"), folder.resolve("records"));
    for (String name : List.of("sacct", "sacctmgr")) {
      Files.copy(
          RECORDED.resolve("replay"), folder.resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
    }
    chmod(Files.writeString(folder.resolve("squeue"), "#!/bin/sh\nexit 1\n"), "rwxr-xr-x");
  }

  private Run command(String... words) {
    return Run.of(LAUNCHER)
        .args(words)
        .env("RECORDS", records)
        .env("ZESD_SOCKET", folder.resolve("none"))
        .env("PATH", folder + ":" + System.getenv("PATH"));
  }

  private static String figures(String json) {
    JsonNode all = parse(json);
    return Math.round(all.get("energy_joules").asDouble())
        + " J, "
        + Math.round(all.get("seconds").asDouble())
        + " s, "
        + all.get("complete");
  }

  @ParameterizedTest
  @CsvSource({
    "1, 6613, 17",
    "1+1, 4991, 17",
    "3, 2736, 27",
    "4, 4802, 17",
    "5, 6715, 34",
    "5_3, 3338, 11"
  })
  void theSummariesAgreeWithTheLogs(String id, int joules, int seconds) {
    String expected = joules + " J, " + seconds + " s, true";
    assertThat(figures(command("job", "--json", id).output())).isEqualTo(expected);
    assertThat(figures(command("sum", "--json", "--job", id, LOG).output())).isEqualTo(expected);
  }

  @Test
  void aLateLineAndADownSlurmdbdLoseNothing() throws IOException {
    String whole = Files.readString(records);
    String bare = whole.replaceAll(" ?zesd\\(.*?\\)", "");
    String state = "--state=" + folder.resolve("state");
    String early =
        Files.write(
                folder.resolve("early"),
                Files.readAllLines(Path.of(LOG)).stream()
                    .filter(line -> line.contains("\"node1\""))
                    .toList())
            .toString();
    Files.delete(records);
    assertThat(command("to-sacct", state, LOG).finish().oneLineError(1))
        .contains("nothing is lost");

    Files.writeString(records, bare);
    assertThat(command("job", "4").finish().oneLineError(1)).contains("no summary");
    assertThat(command("to-sacct", state, early).output()).contains("3 jobs");
    assertThat(command("job", "4").output()).contains("at least", "Incomplete: 1 report");
    assertThat(command("sum", "--job=4", early).output()).contains("at least");
    command("to-sacct", state, LOG).output();
    assertThat(records).hasContent(whole);
    assertThat(command("to-sacct", early).output()).contains(" 0 jobs");

    // A run that asks only about a new job remembers that the site has Jobstats.
    command("to-sacct", state, LOG).output();
    Files.writeString(records, whole.replaceFirst("(?m)^(4\\|.*)seen by ops zesd\\(.*?\\)", "$1"));
    Files.write(
        folder.resolve("state"),
        Files.readAllLines(folder.resolve("state")).stream()
            .filter(line -> !line.startsWith("4 "))
            .toList());
    command("to-sacct", state, LOG).output();
    assertThat(records).content().contains("node=2||zesd(complete:1");
  }

  @Test
  void anArrayThatOnceHadTheIdIsLeftOut() throws IOException {
    Files.writeString(
        records,
        "9|4_1|bob|COMPLETED|1698705508|1|gres/gpu=1|zesd(complete:1,seconds:9,energy_joules:9000,missing_reports:0)||\n"
            + Files.readString(records));
    assertThat(figures(command("job", "--json", "4").output())).isEqualTo("4802 J, 17 s, true");
  }
}
