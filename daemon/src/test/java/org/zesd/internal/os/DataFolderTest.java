package org.zesd.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
  @TempDir Path folder;
  private RunFolder run;

  @BeforeEach
  void claim() {
    run = RunFolder.claim(folder.resolve("run"), null);
  }

  @AfterEach
  void release() throws IOException {
    run.close();
  }

  private static List<byte[]> line(String text) {
    return List.of((text + "\n").getBytes(UTF_8));
  }

  @Test
  void aFolderThatCannotBeWrittenIsReportedAndTheRunFolderStandsIn() throws IOException {
    Path blocked = Files.createFile(folder.resolve("disk"));
    DataFolder data = new DataFolder(blocked.resolve("data"), run);
    assertThat(data.store("jobs", 2, line("a"))).isTrue();
    assertThat(data.trouble().orElseThrow()).contains("will not outlast a reboot");
    assertThat(data.read("jobs", 2)).isEqualTo(new DataFolder.Stored(2, List.of("a")));

    Files.delete(blocked);
    data.store("jobs", 2, line("b"));
    assertThat(data.trouble()).isEmpty();
    assertThat(data.read("jobs", 2).lines()).containsExactly("b");
    assertThat(run.path()).isDirectoryNotContaining("glob:**/jobs*");
  }

  @Test
  void aFileInTheRunFolderCountsOnlyUntilTheDataFolderHasOne() throws IOException {
    DataFolder data = new DataFolder(folder.resolve("data"), run);
    Files.writeString(run.resolve("jobs"), "old\n");
    assertThat(data.read("jobs", 2)).isEqualTo(new DataFolder.Stored(1, List.of("old")));
    data.store("jobs", 2, line("new"));
    Files.writeString(run.resolve("jobs"), "of a trial\n");
    assertThat(data.read("jobs", 2).lines()).containsExactly("new");
  }

  @Test
  void aNewerVersionIsRefusedByNameAndCanBeKept() {
    DataFolder data = new DataFolder(run.path(), run);
    data.store("jobs", 3, line("a"));
    IOException refusal = catchIOException(() -> data.read("jobs", 2));
    assertThat(data.setAside("jobs", refusal)).contains("version 3", "up to 2", "jobs.unreadable");
    assertThat(run.resolve("jobs.unreadable")).content().endsWith("a\n");
  }

  @Test
  void aFileThatCouldNotBeTrustedAtTheStartIsNotWrittenOver() throws IOException {
    Path path = Files.createDirectory(folder.resolve("data"));
    Files.writeString(path.resolve("jobs"), "good\n");
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxrwxrwx"));
    DataFolder data = new DataFolder(path, run);
    assertThat(data.read("jobs", 2).lines()).isEmpty();
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    data.store("jobs", 2, line("new"));
    assertThat(path.resolve("jobs.unread")).hasContent("good");
  }
}
