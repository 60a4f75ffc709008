package org.zesd.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One run of a fuzzer that takes libFuzzer's flags.
 *
 * <p>By default it gets a fixed seed and a fixed number of inputs. {@code -Dzesd.fuzz.seconds=N}
 * gives it that long instead, and {@code -Dzesd.fuzz.seed=N} another seed. An input that fails is
 * kept in {@code target/fuzz}.
 */
record Fuzzer(String name, Path folder, List<String> command) {
  static final Path CHECKOUT = Path.of(System.getProperty("zesd.checkout"));
  static final Path KEPT = CHECKOUT.resolve("daemon/target/fuzz");

  private static final long SECONDS = Long.getLong("zesd.fuzz.seconds", 0);
  private static final Pattern COVERAGE = Pattern.compile("(?:INITED|DONE) +cov: \\d+ ft: (\\d+)");

  static List<byte[]> texts(String... texts) {
    return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
  }

  void run(int inputs, int maxBytes, List<byte[]> seeds) throws IOException, InterruptedException {
    Path corpus = Files.createDirectory(folder.resolve("corpus"));
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), seeds.get(i));
    }
    Path log = Files.createDirectories(KEPT).resolve(name + ".log");
    // It runs beside the tests of accuracy, on the CPU that they leave.
    ProcessBuilder builder = new ProcessBuilder("nice", "-n", "19");
    builder.command().addAll(command);
    Collections.addAll(
        builder.command(),
        "-artifact_prefix=" + KEPT.resolve(name + "-"),
        "-seed=" + Long.getLong("zesd.fuzz.seed", 1),
        "-max_len=" + maxBytes,
        "-timeout=30",
        SECONDS > 0 ? "-max_total_time=" + SECONDS : "-runs=" + inputs,
        corpus.toString());
    // The C commands leave freeing to their end.
    builder.environment().put("ASAN_OPTIONS", "detect_leaks=0");
    Process fuzzer =
        builder
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(fuzzer.waitFor(SECONDS + 240, TimeUnit.SECONDS)).as("%s ends", log).isTrue();
    } finally {
      fuzzer.destroyForcibly();
    }
    String output = Files.readString(log, ISO_8859_1);
    String end = output.substring(Math.max(0, output.length() - 6000));
    assertThat(fuzzer.exitValue()).as("%s ends with:%n%s", log, end).isZero();
    List<MatchResult> coverage = COVERAGE.matcher(output).results().toList();
    assertThat(coverage).as(end).hasSize(2);
    assertThat(Integer.parseInt(coverage.get(1).group(1)))
        .as("the features of coverage, which grow past the seeds' if it guides the run")
        .isGreaterThan(Integer.parseInt(coverage.get(0).group(1)));
  }
}
