package org.zesd.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.Subprocess;
import org.zesd.internal.os.Text;
import picocli.CommandLine.Command;

/** Writes the class archives, and the stamp by which the launcher knows that they still fit. */
@Command(
    description = "Archive zesd's classes for this Java, for a faster start.",
    footer = {
      "",
      "The packages do this themselves. Elsewhere, repeat it when zesd has moved or",
      "Java has changed; until then zesd runs without the archive.",
      "Example: sudo zesd prepare"
    })
final class PrepareCommand implements Runnable {
  private static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));

  @Override
  public void run() {
    Path stamp = Installation.file("lib/classes.stamp");
    // A running JVM has the old archive mapped, so that file is replaced and never rewritten.
    Path draft = Installation.file("lib/classes.jsa." + ProcessHandle.current().pid());
    try {
      Files.deleteIfExists(stamp);
      // Nearly all of an archive becomes resident, so each program has one of its own.
      for (String program : List.of("zesd", "zesd-server", "zesd-probe")) {
        dump(program, Files.createFile(draft));
        Path archive = Installation.file("lib/classes.jsa." + program);
        Files.move(readableByAll(draft), archive, StandardCopyOption.ATOMIC_MOVE);
      }
      Files.writeString(draft, JAVA_HOME + "\n" + Installation.file("") + "\n");
      Files.setLastModifiedTime(draft, Files.getLastModifiedTime(JAVA_HOME.resolve("lib/modules")));
      Files.move(readableByAll(draft), stamp, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      draft.toFile().delete();
      throw new Failure(
          "cannot write to "
              + stamp.getParent()
              + ": "
              + Text.cause(e)
              + "; run this as the folder's owner");
    }
  }

  private static void dump(String program, Path archive) throws IOException {
    ProcessBuilder java =
        new ProcessBuilder(
            JAVA_HOME.resolve("bin/java").toString(),
            "-Xshare:dump",
            "-XX:+UseSerialGC",
            "-Xmx128m",
            "-XX:SharedClassListFile=" + Installation.file("lib/classes." + program + ".list"),
            "-XX:SharedArchiveFile=" + archive,
            "-cp",
            Installation.file(program.equals("zesd-probe") ? "lib/zesd-probe.jar" : "lib/zesd.jar")
                .toString());
    Subprocess result = Subprocess.run(java, Duration.ofMinutes(5), 0);
    if (result.exitCode() != 0) {
      Files.deleteIfExists(archive);
      throw new Failure(
          "this Java cannot archive classes, so zesd runs without: it exited with "
              + result.exitCode()
              + " "
              + result.firstErrorLine());
    }
  }

  private static Path readableByAll(Path file) throws IOException {
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
  }
}
