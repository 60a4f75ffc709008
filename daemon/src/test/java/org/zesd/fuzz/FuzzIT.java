package org.zesd.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs Jazzer on each of the {@link Targets}, in a JVM of its own.
 *
 * <p>By default each gets a fixed seed and a fixed number of inputs. {@code -Dzesd.fuzz.seconds=N}
 * gives each that long instead, and {@code -Dzesd.fuzz.seed=N} another seed. An input that fails is
 * kept in {@code target/fuzz}.
 */
@Timeout(value = 1, unit = TimeUnit.DAYS) // The length is a property, and each run has a limit.
class FuzzIT {
  private static final long SECONDS = Long.getLong("zesd.fuzz.seconds", 0);
  private static final Pattern COVERAGE = Pattern.compile("(?:INITED|DONE) +cov: \\d+ ft: (\\d+)");

  @TempDir Path folder;

  @Test
  void frames() throws Exception {
    // Any tag, then zeros: empty texts and lists, so some length suits each kind of frame.
    List<byte[]> seeds = new ArrayList<>();
    for (byte tag = 'A'; tag <= 'Z'; tag++) {
      for (int length = 1; length <= 24; length++) {
        seeds.add(Arrays.copyOf(new byte[] {tag}, length));
      }
    }
    fuzz(Targets.Frames.class, 30_000, 2048, seeds);
  }

  @Test
  void ids() throws Exception {
    fuzz(
        Targets.DeviceIds.class,
        20_000,
        64,
        texts(
            "ze0.1",
            "card1@0",
            "18:00.0",
            "0001:18:00.0@1",
            "00000000-00ab-cdef-0000-000000000001"));
  }

  @Test
  void cpuSets() throws Exception {
    fuzz(Targets.CpuSets.class, 20_000, 64, texts("0-51,104-155", "7, 3", "65535"));
  }

  @Test
  void durations() throws Exception {
    fuzz(Targets.DurationFlags.class, 30_000, 32, texts("100ms", "1.5 s", "10m", "0.25h"));
  }

  @Test
  void ledgers() throws Exception {
    byte[] hex = Targets.resource("/org/zesd/internal/server/energy/ledger-format-1.hex");
    byte[] ledger = HexFormat.of().parseHex(new String(hex, UTF_8).replaceAll("\\s", ""));
    fuzz(Targets.Ledgers.class, 30_000, 1024, List.of(ledger));
  }

  @Test
  void marks() throws Exception {
    fuzz(Targets.Marks.class, 5000, 2048, List.of(Targets.resource("mark.json")));
  }

  @Test
  void reports() throws Exception {
    fuzz(Targets.Reports.class, 5000, 2048, List.of(Targets.resource("report.json")));
  }

  @Test
  void hosts() throws Exception {
    fuzz(Targets.Hosts.class, 5000, 4096, List.of(Targets.resource("host.xml")));
  }

  private static List<byte[]> texts(String... texts) {
    return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
  }

  private void fuzz(Class<?> target, int inputs, int maxBytes, List<byte[]> seeds)
      throws IOException, InterruptedException {
    Path corpus = Files.createDirectory(folder.resolve("corpus"));
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), seeds.get(i));
    }
    Path kept =
        Files.createDirectories(Path.of(System.getProperty("zesd.checkout"), "daemon/target/fuzz"));
    Path log = kept.resolve(target.getSimpleName() + ".log");
    Process jazzer =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + target.getName(),
                "--instrumentation_includes=org.zesd.**",
                "--custom_hook_includes=org.zesd.**",
                "--reproducer_path=" + kept,
                "-artifact_prefix=" + kept.resolve(target.getSimpleName() + "-"),
                "-dict=" + Files.write(folder.resolve("words"), Targets.resource("words.dict")),
                "-seed=" + Long.getLong("zesd.fuzz.seed", 1),
                "-max_len=" + maxBytes,
                "-timeout=30",
                SECONDS > 0 ? "-max_total_time=" + SECONDS : "-runs=" + inputs,
                corpus.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(jazzer.waitFor(SECONDS + 240, TimeUnit.SECONDS)).as("%s ends", log).isTrue();
    } finally {
      jazzer.destroyForcibly();
    }
    String output = Files.readString(log, ISO_8859_1);
    String end = output.substring(Math.max(0, output.length() - 6000));
    assertThat(jazzer.exitValue()).as("%s ends with:%n%s", log, end).isZero();
    List<MatchResult> coverage = COVERAGE.matcher(output).results().toList();
    assertThat(coverage).as(end).hasSize(2);
    assertThat(Integer.parseInt(coverage.get(1).group(1)))
        .as("the features of coverage, which grow past the seeds' if it guides the run")
        .isGreaterThan(Integer.parseInt(coverage.get(0).group(1)));
  }
}
