package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A command must not be able to tell that {@code zesd run} measures it. */
@ParameterizedClass
@EnumSource(Product.class)
class RunCommandIT extends Scenario {
  private static final String SELF_PORTRAIT =
      """
      printf '[%s]' "$@"; cat; cat <&7; ls /proc/$$/fd
      grep SigIgn /proc/$$/status
      tr '\\0' '\\n' </proc/$$/environ | sort
      exit 42
      """;

  @Parameter Product product;

  private Run client(Zesd zesd, String... arguments) {
    return Run.of(product.program("zesd")).args(arguments).env("ZESD_SOCKET", zesd.socket());
  }

  @ParameterizedTest
  @ValueSource(strings = {"sh", "bash"})
  void theCommandSeesWhatItWouldSeeWithoutZesd(String shell) throws Exception {
    Zesd zesd = shared("arc");
    Path seven = Files.writeString(folder.resolve("seven"), "from descriptor 7\n");
    List<Run.Result> results = new ArrayList<>();
    for (List<String> prefix :
        List.of(List.<String>of(), List.of(shell, product.program("zesd"), "run", "--"))) {
      results.add(
          Run.of("sh", "-c", SELF_PORTRAIT, "name", "", "a b", "*", "--json", "$(x)'\"\n", "@file")
              .under(prefix)
              .under(List.of("env", "-u", "PWD", "BASH_FUNC_module%%=() { echo 'it'\n}"))
              .under(List.of("sh", "-c", "exec \"$@\" 7<\"$0\"", seven.toString()))
              .env("ZESD_SOCKET", zesd.socket())
              .env("LC_ALL", "POSIX")
              .env("self", "mine")
              .env("zesd_home", "mine too")
              .input("from stdin\n")
              .finish());
    }

    Run.Result measured = results.get(1);
    assertThat(results.get(0).out()).contains("from stdin", "from descriptor 7", "BASH_FUNC_");
    assertThat(measured.out()).isEqualTo(results.get(0).out());
    assertThat(measured.exitCode()).isEqualTo(42);
    assertThat(measured.err())
        .contains("GPUs only", "anyone who shared", "has no energy counter", "simulated")
        .doesNotContain("Incomplete");
  }

  @Test
  void signalsReachTheCommandAndTheReportStillComes() throws Exception {
    Zesd zesd = shared("arc");
    Path log = folder.resolve("log");
    String script =
        """
        import signal
        wanted = {signal.SIGUSR1, signal.SIGUSR2, signal.SIGINT}
        signal.pthread_sigmask(signal.SIG_BLOCK, wanted)
        print("ready", flush=True)
        while True: print(signal.sigwait(wanted).name, flush=True)
        """;
    Process run =
        client(zesd, "run", "python3", "-c", script)
            .under(List.of("setsid", "env", "--default-signal=INT"))
            .start(log);
    closeLater(run::destroy);
    eventually(() -> assertThat(log).content().contains("ready"));

    for (String signal : List.of("USR1", "USR2", "INT")) {
      Run.of("sh", "-c", "kill -s " + signal + " " + run.pid()).output();
      eventually(() -> assertThat(log).content().contains("SIG" + signal));
    }
    run.destroy();

    assertThat(run.waitFor(30, TimeUnit.SECONDS)).isTrue();
    assertThat(run.exitValue()).isEqualTo(143);
    assertThat(log).content().startsWith("ready\nSIGUSR1\nSIGUSR2\nSIGINT\nGPU energy on ");
  }

  @Test
  void withoutADaemonTheCommandRunsAndTheReportSaysWhyItIsEmpty() {
    Run.Result result = client(zesd(), "run", "--json", "echo", "ran").finish().succeeded();

    JsonNode report = parse(result.err());
    assertThat(result.out()).isEqualTo("ran\n");
    assertThat(report.get("complete").asBoolean()).isFalse();
    assertThat(report.get("energy_joules").isNull()).isTrue();
    assertThat(report.get("seconds").asDouble()).isLessThan(1);
    assertThat(report.at("/reasons/0").asText()).startsWith("no daemon answers at");
  }

  @Test
  void itCoversWhatTheCommandCanUse() {
    Zesd zesd = shared("aurora");
    String cgroup = "renderD132,renderD133";

    assertThat(covered(client(zesd, "run").env("ZE_AFFINITY_MASK", "0,1,5")))
        .containsExactly("ze0", "ze2.1");
    assertThat(
            covered(client(zesd, "run").env("ZESD_VISIBLE", cgroup).env("ZE_AFFINITY_MASK", "1.0")))
        .containsExactly("ze5.0");
    assertThat(
            covered(client(zesd(), "run", "--url", zesd.url(), "--device=ze3.1", "--device=ze1")))
        .containsExactly("ze1", "ze3.1");
  }

  @Test
  void timesAMillisecondApartStayInOrderFromTheFirstRequestOn() {
    Zesd zesd = simulate(node("aurora")).start();
    Instant start = Instant.now();

    double first = zesd.json("/v1/energy?at=" + start).get("monotonic_seconds").asDouble();
    double second =
        zesd.json("/v1/energy?at=" + start.plusMillis(1)).get("monotonic_seconds").asDouble();

    assertThat(second - first).isCloseTo(0.001, within(0.0003));
  }

  private static List<String> covered(Run run) {
    JsonNode report = parse(run.args("--json", "true").finish().succeeded().err());
    assertThat(report.get("complete").asBoolean()).as("%s", report).isTrue();
    return column(report.get("devices"), "id");
  }

  @Test
  void helpAndWrongUsageRunNothing() {
    Path trace = folder.resolve("ran");

    assertThat(Run.of(product.program("zesd"), "run", "--help").output())
        .contains("Example: zesd run", ".%h.");
    assertThat(Run.of(product.program("zesd"), "run").finish().oneLineError(2))
        .contains("name a command");
    assertThat(
            Run.of(product.program("zesd"), "run", "--outptu", "touch", trace.toString())
                .finish()
                .oneLineError(2))
        .contains("--outptu");
    assertThat(trace).doesNotExist();
  }
}
