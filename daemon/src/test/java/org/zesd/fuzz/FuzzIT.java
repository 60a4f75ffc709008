package org.zesd.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs Jazzer on each of the {@link Targets}, in a JVM of its own. */
@Timeout(value = 1, unit = TimeUnit.DAYS) // The length is a property, and each run has a limit.
@Tag("idle-time")
class FuzzIT {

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
        Fuzzer.texts(
            "ze0.1",
            "card1@0",
            "18:00.0",
            "0001:18:00.0@1",
            "00000000-00ab-cdef-0000-000000000001"));
  }

  @Test
  void cpuSets() throws Exception {
    fuzz(Targets.CpuSets.class, 20_000, 64, Fuzzer.texts("0-51,104-155", "7, 3", "65535"));
  }

  @Test
  void durations() throws Exception {
    fuzz(Targets.DurationFlags.class, 30_000, 32, Fuzzer.texts("100ms", "1.5 s", "10m", "0.25h"));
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

  private void fuzz(Class<?> target, int inputs, int maxBytes, List<byte[]> seeds)
      throws IOException, InterruptedException {
    List<String> jazzer =
        List.of(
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
            "--reproducer_path=" + Fuzzer.KEPT,
            "-dict=" + Files.write(folder.resolve("words"), Targets.resource("words.dict")));
    new Fuzzer(target.getSimpleName(), folder, jazzer).run(inputs, maxBytes, seeds);
  }
}
