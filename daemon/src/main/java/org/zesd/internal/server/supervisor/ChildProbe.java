package org.zesd.internal.server.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.Threads;

/** A probe that is our child, on pipes. */
public final class ChildProbe implements ProbeLink {
  private static final int SIGNALLED = 128;

  /** The JVM turns a segfault into an abort, so this signal stands for any crash. */
  private static final int SIGABRT = 6;

  private static final int MAX_LINE_BYTES = 200;

  private final Process process;
  private final Thread errorReader;
  private volatile String lastWords = "";

  private ChildProbe(Process process) {
    this.process = process;
    this.errorReader = Threads.start("probe-stderr", this::keepLastWords);
  }

  public static ProbeLink.Opener opener(@Nullable String loader, Map<String, String> environment) {
    ProcessBuilder command = new ProcessBuilder(Installation.file("bin/zesd").toString(), "probe");
    if (loader != null) {
      command.command().addAll(List.of("--loader", loader));
    }
    // The simulation is prepared already, and the stream is ours.
    command.environment().keySet().removeAll(Set.of("ZESD_SIMULATE", "LISTEN_PID"));
    command.environment().putAll(environment);
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return () -> new ChildProbe(command.start());
  }

  @Override
  public InputStream replies() {
    return process.getInputStream();
  }

  @Override
  public OutputStream requests() {
    return process.getOutputStream();
  }

  @Override
  public void stop() {
    // Through the handle, which unlike the Process leaves the pipes open for what is still in them.
    process.toHandle().destroyForcibly();
  }

  @Override
  public String release() {
    try {
      process.waitFor();
      errorReader.join(200);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return "was stopped";
    }
    process.destroy(); // Closes the pipes.
    int code = process.exitValue();
    String how =
        code == SIGNALLED + SIGABRT
            ? "crashed"
            : code > SIGNALLED ? "died of signal " + (code - SIGNALLED) : "exited with " + code;
    return lastWords.isEmpty() ? how : how + " after printing: " + lastWords;
  }

  /** A driver may print at every call, so its output stays out of the log until the probe dies. */
  private void keepLastWords() {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try (InputStream errors = process.getErrorStream()) {
      for (int next = errors.read(); next >= 0; next = errors.read()) {
        if (next == '\n' && line.size() > 0) {
          lastWords = line.toString(UTF_8);
          line.reset();
        } else if (next != '\n' && line.size() < MAX_LINE_BYTES) {
          line.write(next);
        }
      }
    } catch (IOException e) {
      // The probe has been ended, and what it said until then is kept.
    }
  }
}
