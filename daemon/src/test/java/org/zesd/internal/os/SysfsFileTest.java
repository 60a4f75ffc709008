package org.zesd.internal.os;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SysfsFileTest {
  @Test
  void theKernelMakesItsTextAfreshAtEveryRead() {
    try (SysfsFile random = new SysfsFile(Path.of("/proc/sys/kernel/random/uuid"))) {
      String first = random.read();

      assertThat(first).hasSize(36);
      assertThat(random.read()).hasSize(36).isNotEqualTo(first);
    }
  }

  @Test
  void aFileThatWasMissingIsReadOnceItIsThere(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("runtime_status");
    try (SysfsFile status = new SysfsFile(file)) {
      assertThat(status.read()).isEmpty();

      Files.writeString(file, "suspended\n");
      assertThat(status.read()).isEqualTo("suspended");

      Files.writeString(file, "active\n");
      assertThat(status.read()).isEqualTo("active");
    }
  }
}
