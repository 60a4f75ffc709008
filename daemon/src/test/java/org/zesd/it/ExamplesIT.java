package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.zesd.internal.os.Threads;

/** The programs in docs/examples, run by a user with no privilege. */
class ExamplesIT extends Scenario {
  private static final List<String> EXAMPLES =
      List.of("gpu-usage.sh", "gpu_usage.py", "gpu_usage", "gpu_usage++");

  /** The checkout may be closed to other users. */
  @BeforeEach
  void install() {
    Run.of("cp", "-r", CHECKOUT.resolve("docs/examples") + "/.", folder.toString()).output();
    Run.of("chmod", "-R", "a+rX", folder.toString()).output();
    build("gpu_usage", "gcc", "-std=c99", "-pedantic");
    build("gpu_usage++", "g++");
  }

  @Test
  void eachReadsItsOwnGpuAndTakesNoMissingReadingForZero() {
    NodeFile node =
        node(
            "aurora",
            "[device 0000:42:00.0]",
            "memory_used_bytes = 6442450944",
            "idle_watts = 10",
            "load = 0",
            "[faults]",
            "zesDeviceEnumPowerDomains 0000:6c:00.0 = UNSUPPORTED_FEATURE");
    Zesd zesd = simulate(node).start();
    zesd.awaitReading("ze2", "energy_joules", "unsupported");
    zesd.awaitWarmUp();

    for (String example : EXAMPLES) {
      for (String device : List.of("0000:42:00.0", "/dev/dri/renderD129")) {
        assertReadsSecondCard(zesd, run(example, zesd.socket(), device), '.');
      }
      assertThat(failure(run(example, zesd.socket(), "0000:6c:00.0")))
          .contains("energy_joules", "unsupported");
      assertThat(failure(run(example, zesd.socket(), "renderD200"))).contains("no device");
    }

    Path hostSource = CHECKOUT.resolve("clients/test/awkward_host.c");
    build("awkward", "gcc", "-rdynamic", hostSource.toString());
    assertReadsSecondCard(zesd, withDecimalComma(run("awkward", zesd.socket(), "ze1")), ',');
    assertThat(failure(run("awkward", zesd.socket(), "ze1").env("HANG_UP", 1)))
        .contains("Broken pipe");
  }

  @Test
  void eachGivesUpOnADaemonThatIsAbsentOrSilent() throws IOException {
    Path socket = folder.resolve("silent.sock");
    for (String example : EXAMPLES) {
      assertThat(failure(run(example, socket, "ze0"))).containsPattern("connect|No such file");
    }

    closeLater(ServerSocketChannel.open(StandardProtocolFamily.UNIX))
        .bind(UnixDomainSocketAddress.of(socket));
    chmod(socket, "rw-rw-rw-");
    // All at once, since each waits five seconds.
    List<CompletableFuture<String>> errors =
        EXAMPLES.stream()
            .map(example -> run(example, socket, "ze0"))
            .map(
                run ->
                    CompletableFuture.supplyAsync(
                        () -> failure(run), work -> Threads.start("example", work)))
            .toList();

    assertThat(errors)
        .allSatisfy(error -> assertThat(error.get(30, TimeUnit.SECONDS)).contains("timed out"));
  }

  private static void assertReadsSecondCard(Zesd zesd, Run example, char point) {
    double before = zesd.number("ze1", "energy_joules");
    String printed = example.output();
    double after = zesd.number("ze1", "energy_joules");

    Matcher joules =
        Pattern.compile("memory_used_bytes 6442450944\nenergy_joules ([0-9" + point + "]+)\n")
            .matcher(printed);
    assertThat(joules.matches()).as(printed).isTrue();
    assertThat(Double.parseDouble(joules.group(1).replace(point, '.'))).isBetween(before, after);
  }

  private static String failure(Run example) {
    Run.Result result = example.finish();
    assertThat(result.out()).isEmpty();
    return result.oneLineError(1);
  }

  private Run run(String example, Path socket, String device) {
    // The caller's own python3 may be in a home that is closed to others.
    return Run.of("env", "PATH=/usr/bin:/bin", folder.resolve(example).toString(), device)
        .env("ZESD_SOCKET", socket)
        .env("LC_ALL", "")
        .env("LANG", "C")
        .under(asNobody());
  }

  private void build(String program, String... compiler) {
    Run.of(compiler)
        .args("-O2", "-Wall", "-Wextra", "-Werror", "-o", folder.resolve(program).toString())
        .args(folder.resolve("gpu_usage.c").toString(), "-I" + BUILT.resolve("include"))
        .args("-L" + BUILT.resolve("lib"), "-Wl,-rpath," + BUILT.resolve("lib"), "-lzesd")
        .output();
    Run.of("chmod", "a+rx", folder.resolve(program).toString()).output();
  }

  /** Makes a locale of its own, since a machine may have none but C. */
  private Run withDecimalComma(Run example) {
    String define =
        """
        cd "$0" && umask 022
        printf 'CHARMAP\\n<U0000>..<U007F> \\\\x00\\nEND CHARMAP\\n' >ascii
        printf 'LC_NUMERIC\\ndecimal_point ","\\nthousands_sep ""\\ngrouping -1\\nEND LC_NUMERIC\\n' >numeric
        localedef -c -f ./ascii -i ./numeric ./comma
        test -s comma/LC_NUMERIC
        """;
    Run.of("sh", "-c", define, folder.toString()).output();
    return example.env("LOCPATH", folder).env("LC_NUMERIC", "comma");
  }
}
