package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The class archive is used where it fits, and is never in the way. */
class ClassArchiveIT extends Scenario {
  @Test
  void aMovedInstallationRunsWithoutItUntilItIsPreparedAgain() throws IOException {
    assertThat(sourceOfMain(LAUNCHER)).isEqualTo("shared objects file");

    assertThat(sourceOfMain(copiedLauncher())).endsWith("/lib/zesd.jar");

    Run.of(copiedLauncher(), "prepare").output();
    assertThat(sourceOfMain(copiedLauncher())).isEqualTo("shared objects file");

    // The stamp has the time of the JDK, so this is how an upgraded one looks.
    Files.setLastModifiedTime(
        folder.resolve("product/lib/classes.stamp"), FileTime.fromMillis(1000));
    assertThat(sourceOfMain(copiedLauncher())).endsWith("/lib/zesd.jar");
  }

  private String sourceOfMain(String launcher) throws IOException {
    Path log = folder.resolve("classes-" + System.nanoTime());
    Run.Result version =
        Run.of(launcher, "--version")
            .env("_JAVA_OPTIONS", "-Xlog:class+load:file=" + log)
            .finish()
            .succeeded();
    assertThat(version.out()).startsWith("zesd ");
    assertThat(version.err().lines()).allMatch(line -> line.startsWith("Picked up"));
    Matcher source = Pattern.compile("cli\\.Main source: (.*)").matcher(Files.readString(log));
    assertThat(source.find()).isTrue();
    return source.group(1);
  }
}
