package org.zesd.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs libFuzzer on each target in {@code clients/test/fuzz}. */
@Timeout(value = 1, unit = TimeUnit.DAYS) // The length is a property, and each run has a limit.
@Tag("idle-time")
class ClientFuzzIT {
  private static final Path SOURCES = Fuzzer.CHECKOUT.resolve("clients/test/fuzz");
  private static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 30\r\n\r\n";
  private static final Map<String, List<byte[]>> SEEDS =
      Map.of(
          "slurm_files",
          Fuzzer.texts(
              "NodeName=DEFAULT Gres=gpu:a:2(S:0),shard:8\nNodeName=n[01-09]\fName=gpu Type=a \\\n File=\"/dev/dri/card[0-1]\" # two\f0-1",
              "Include gres.conf\fAutoDetect=oneapi\nName=gpu MultipleFiles=a,b\f1"),
          "hook_settings",
          Fuzzer.texts(
              "export ZESD_WITHOUT_GRES = 'all' # x\r\nzesd_gres_devices=a, \"b\"\nA=$(b)"),
          "lists",
          Fuzzer.texts(
              "a[1-3,07]b[2], c",
              "slurmd: Gres Name=gpu Count=2 ID=7 File=/dev/dri/card[0-1] L",
              "[9223372036854775806-9223372036854775807]"),
          "command_line",
          Fuzzer.texts(
              "--device=ze0\n--output\nfile\n--json\n--\nls\n-l",
              "--per\ntile\n--dry-run\n--ranks=2"),
          "environment_block",
          Fuzzer.texts("QT0xAEI9MgA=\n"),
          "replies",
          Fuzzer.texts(OK + "x".repeat(30), "HTTP/1.0 404 No\r\n\r\nwhy\n"),
          "trace_rows",
          Fuzzer.texts(OK + "time,device\n2026-12-25T10:00:00.000Z,ze0\n2026"),
          "library_samples",
          Fuzzer.texts(OK + "0\n10 100 7 1\n20 200 7 0\n30 350 7 0\n40 9223372036854775807 7 0\n"));

  @TempDir static Path built;

  @BeforeAll
  static void build() throws Exception {
    Process build =
        new ProcessBuilder("nice", "-n", "19", SOURCES + "/build", built.toString())
            .redirectErrorStream(true)
            .start();
    String said = new String(build.getInputStream().readAllBytes(), UTF_8);
    assertThat(build.waitFor()).as(said).isZero();
  }

  static Stream<String> targets() {
    return Stream.of(SOURCES.toFile().list())
        .filter(name -> name.endsWith(".c"))
        .map(name -> name.replace(".c", ""));
  }

  @ParameterizedTest
  @MethodSource("targets")
  void noInputBreaks(String target, @TempDir Path folder) throws Exception {
    new Fuzzer(target, folder, List.of(built.resolve(target).toString()))
        .run(10_000, 256, SEEDS.get(target));
  }
}
