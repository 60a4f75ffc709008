package org.zesd.internal.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.zesd.internal.client.Client;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Folders;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.Text;

/** A daemon of our own in a temporary folder, which shows what a real one would find. */
final class TrialDaemon implements AutoCloseable {
  /** Both init modes can take their whole time limit. */
  private static final Duration LIMIT = Duration.ofSeconds(70);

  private static final Duration PAUSE = Duration.ofMillis(100);

  private final Path folder;
  private final Process process;
  private final Thread cleanUp = new Thread(this::stop);

  TrialDaemon() {
    try {
      folder = Files.createTempDirectory("zesd-doctor");
      ProcessBuilder command =
          new ProcessBuilder(
              Installation.file("bin/zesd").toString(),
              "serve",
              "--listen=none",
              "--disable=core",
              "--run-dir=" + folder.resolve("run"));
      command
          .environment()
          .keySet()
          .removeIf(
              name ->
                  name.startsWith("ZESD_")
                      && !name.matches("ZESD_(LOADER|FS_ROOT|HOST_XML|SIM_.*)"));
      process =
          command.redirectErrorStream(true).redirectOutput(folder.resolve("log").toFile()).start();
    } catch (IOException e) {
      throw new Failure("cannot start zesd serve", e);
    }
    Runtime.getRuntime().addShutdownHook(cleanUp);
  }

  Client awaitReady() {
    Client client = new Client(folder.resolve("run").resolve(RunFolder.SOCKET), null, null);
    long began = System.nanoTime();
    while (process.isAlive() && System.nanoTime() - began < LIMIT.toNanos()) {
      try {
        if (client.ask("/readyz", LIMIT).status() == 200) {
          return client;
        }
      } catch (Failure notYet) {
        // It has no socket so far.
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    throw new Failure(
        process.isAlive() ? "it was not ready within " + LIMIT.toSeconds() + " s" : lastWords());
  }

  private String lastWords() {
    try {
      return new String(Files.readAllBytes(folder.resolve("log")), UTF_8)
          .lines()
          .reduce("it said nothing", (earlier, later) -> later);
    } catch (IOException e) {
      return Text.cause(e);
    }
  }

  private void stop() {
    process.destroy();
    process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join().destroyForcibly();
    Folders.remove(folder);
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(cleanUp);
    stop();
  }
}
