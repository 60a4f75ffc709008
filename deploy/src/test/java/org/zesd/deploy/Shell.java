package org.zesd.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Runs what an administrator would type. $CHECKOUT, $DEB, $RPM and $TARBALL name the build. */
class Shell {
  static final Path CHECKOUT = Path.of(System.getProperty("zesd.checkout"));

  private static final String PREAMBLE =
      """
      set -eu -o pipefail
      umask 022
      built() { local found=("$CHECKOUT"/deploy/target/zesd*.$1); echo "$found"; }
      DEB=$(built deb) RPM=$(built rpm) TARBALL=$(built tar.gz)
      """;

  private final Path folder;
  private final List<String> wrapper;

  record Result(int status, String output) {}

  /** A script that goes on until it is closed. */
  record Job(Process process) implements AutoCloseable {
    @Override
    public void close() {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
      process.onExit().orTimeout(1, TimeUnit.MINUTES).join();
    }
  }

  Shell(Path folder, String... wrapper) {
    this.folder = folder;
    this.wrapper = List.of(wrapper);
  }

  Process start(String script, String... arguments) {
    ProcessBuilder bash = new ProcessBuilder("bash", "-c", PREAMBLE + script, "bash");
    bash.command().addAll(0, wrapper);
    bash.command().addAll(List.of(arguments));
    bash.environment().put("CHECKOUT", CHECKOUT.toString());
    try {
      return bash.directory(folder.toFile()).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts a daemon whose run folder is {@code run}, and waits until it is ready. */
  Job serve(String script, String... arguments) {
    String setting = "exec &>log; export ZESD_RUN_DIR=$PWD/run ZESD_LISTEN=none\n";
    Job job = new Job(start(setting + script, arguments));
    try {
      eventually(
          () -> {
            if (!job.process().isAlive()) {
              throw new IllegalStateException("it ended: " + run("cat log"));
            }
            get("/readyz");
          });
      return job;
    } catch (RuntimeException e) {
      job.close();
      throw e;
    }
  }

  Result attempt(String script, String... arguments) {
    Process process = start(script, arguments);
    try {
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Result(process.onExit().join().exitValue(), output.strip());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What a script that must succeed prints. */
  String run(String script, String... arguments) {
    Result result = attempt(script, arguments);
    assertThat(result.status()).as("%s%n%s", script, result.output()).isZero();
    return result.output();
  }

  /** Skips the test if the script exits with 77. */
  void require(String script) {
    Result result = attempt(script);
    assumeTrue(result.status() != 77, result.output());
    assertThat(result.status()).as(result.output()).isZero();
  }

  String get(String route) {
    return run("curl -fsS -m 30 --unix-socket run/zesd.sock \"http://localhost$1\"", route);
  }

  JsonNode json(String route) throws IOException {
    return new ObjectMapper().readTree(get(route));
  }

  static void eventually(ThrowingRunnable assertions) {
    Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(250))
        .atMost(Duration.ofMinutes(5))
        .untilAsserted(assertions);
  }
}
