package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A {@code zesd run} whose command lasts until the test ends it. */
final class Measurement implements AutoCloseable {
  private final Path report;
  private final Path log;
  private final Process run;
  private final Zesd zesd;
  private final double marksBefore;

  /** Returns once the command has begun. */
  Measurement(Zesd zesd, Path folder, String... flags) {
    this.zesd = zesd;
    marksBefore = zesd.answered("/v1/mark");
    report = folder.resolve("report-" + System.nanoTime());
    log = Path.of(report + ".log");
    run =
        zesd.client("run", "--output", report.toString())
            .args(flags)
            .args("sh", "-c", "echo begun; cat")
            .start(log);
    Scenario.eventually(() -> assertThat(log).content().contains("begun"));
  }

  /** Waits until the daemon has sampled the start, so that what follows is within the job. */
  Measurement awaitMark() {
    Scenario.eventually(() -> assertThat(zesd.answered("/v1/mark")).isGreaterThan(marksBefore));
    return this;
  }

  void endCommand() {
    try {
      run.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  JsonNode end() {
    endCommand();
    assertThat(run.onExit().orTimeout(90, TimeUnit.SECONDS).join().exitValue()).isZero();
    return Scenario.parse(contentOf(report.toFile()));
  }

  Path log() {
    return log;
  }

  @Override
  public void close() {
    run.destroy();
  }
}
