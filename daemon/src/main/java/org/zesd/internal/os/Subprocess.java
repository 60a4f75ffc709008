package org.zesd.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The result of a short helper program. */
public record Subprocess(int exitCode, ByteArrayOutputStream output, String firstErrorLine) {
  private static final int MAX_ERROR_BYTES = 4096;

  /** Runs a program to its end, keeping at most {@code maxBytes} of its output. */
  public static Subprocess run(ProcessBuilder command, Duration limit, int maxBytes)
      throws IOException {
    return run(command, new byte[0], limit, maxBytes);
  }

  public static Subprocess run(ProcessBuilder command, byte[] input, Duration limit, int maxBytes)
      throws IOException {
    Process process = command.start();
    Threads.start("subprocess", () -> feed(process.getOutputStream(), input));
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    Thread outputReader = drain(process.getInputStream(), output, maxBytes);
    Thread errorReader = drain(process.getErrorStream(), errors, MAX_ERROR_BYTES);
    try {
      if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new IOException("no answer within " + limit.toSeconds() + " s");
      }
      outputReader.join(limit.toMillis());
      errorReader.join(limit.toMillis());
      return new Subprocess(
          process.exitValue(), output, errors.toString(UTF_8).lines().findFirst().orElse(""));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      process.destroyForcibly();
    }
  }

  private static void feed(OutputStream to, byte[] input) {
    try (to) {
      to.write(input);
    } catch (IOException e) {
      // A program that stops reading says why as it ends.
    }
  }

  private static Thread drain(InputStream from, ByteArrayOutputStream to, int maxBytes) {
    return Threads.start(
        "subprocess",
        () -> {
          try (from) {
            to.write(from.readNBytes(maxBytes));
            from.transferTo(OutputStream.nullOutputStream());
          } catch (IOException e) {
            // The pipe closes under us only when the program is killed, which the caller reports.
          }
        });
  }
}
