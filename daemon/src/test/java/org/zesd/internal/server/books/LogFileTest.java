package org.zesd.internal.server.books;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.OptionalLong;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.zesd.internal.os.DataFolder;
import org.zesd.internal.os.RunFolder;

class LogFileTest {
  @TempDir Path folder;

  @Test
  void aCutLineTakesNoOtherWithItAndNoLineIsWrittenTwice() throws IOException {
    Path log = Files.writeString(folder.resolve("log"), "one\ntw");
    Files.setPosixFilePermissions(log, PosixFilePermissions.fromString("rw-rw-r--"));
    LogFile.append(log, List.of("one", "two"), true);
    LogFile.append(log, List.of("three"), false);
    assertThat(log).hasContent("one\ntw\ntwo\nthree\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(log)))
        .isEqualTo("rw-rw----");
  }

  @Test
  void aBatchThatTheBooksDoNotKnowIsDroppedAndTheOthersAreWritten() throws IOException {
    try (RunFolder run = RunFolder.claim(folder.resolve("run"), null)) {
      DataFolder data = new DataFolder(folder.resolve("data"), run);
      JobLog log = new JobLog(folder.resolve("log"), data);
      for (int batch : List.of(9, 10, 11)) {
        log.store(batch, List.of((batch + "\n").getBytes(UTF_8)));
      }
      assertThat(log.resume(OptionalLong.of(10))).isEqualTo(10);
      Awaitility.await().until(log::isWritten);
      assertThat(folder.resolve("log")).hasContent("9\n10\n");
      assertThat(data.numbered("waiting.")).isEmpty();
    }
  }
}
