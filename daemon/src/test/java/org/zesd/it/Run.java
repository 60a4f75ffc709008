package org.zesd.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A program that a test runs to its end. */
final class Run {
  private final ProcessBuilder builder = new ProcessBuilder();
  private String input = "";

  record Result(List<String> command, int exitCode, String out, String err) {
    Result succeeded() {
      assertThat(exitCode).as("%s%n%s%s", command, out, err).isZero();
      return this;
    }

    /** Asserts a failure that is told in one line, and returns that line. */
    String oneLineError(int expectedExitCode) {
      assertThat(err.lines()).as(err).hasSize(1);
      assertThat(exitCode).as(err).isEqualTo(expectedExitCode);
      return err;
    }
  }

  static Run of(String... command) {
    Run run = new Run();
    run.builder.command(command);
    run.builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return run;
  }

  Run under(List<String> wrapper) {
    builder.command().addAll(0, wrapper);
    return this;
  }

  Run args(String... more) {
    builder.command().addAll(List.of(more));
    return this;
  }

  Run env(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  Run input(String text) {
    input = text;
    return this;
  }

  /** Starts it in the background, with all its output appended to a file. */
  Process start(Path log) {
    try {
      return builder
          .redirectErrorStream(true)
          .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String output() {
    return finish().succeeded().out();
  }

  Result finish() {
    try {
      Path out = Files.createTempFile("zesd-out", "");
      Path err = Files.createTempFile("zesd-err", "");
      Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try {
        try (OutputStream in = process.getOutputStream()) {
          in.write(input.getBytes(UTF_8));
        }
        assertThat(process.waitFor(4, TimeUnit.MINUTES)).as("%s ends", builder.command()).isTrue();
        return new Result(
            builder.command(), process.exitValue(), Files.readString(out), Files.readString(err));
      } finally {
        process.destroyForcibly();
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(builder.command().toString(), e);
    }
  }
}
