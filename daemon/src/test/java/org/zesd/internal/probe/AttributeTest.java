package org.zesd.internal.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttributeTest {
  @Test
  void theKernelMakesItsTextAfreshAtEveryRead() {
    try (Attribute random = new Attribute(Path.of("/proc/sys/kernel/random/uuid"))) {
      String first = random.read();

      assertThat(first).hasSize(36);
      assertThat(random.read()).hasSize(36).isNotEqualTo(first);
    }
  }

  @Test
  void aFileThatWasMissingIsReadOnceItIsThere(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("runtime_status");
    try (Attribute status = new Attribute(file)) {
      assertThat(status.read()).isEmpty();

      Files.writeString(file, "suspended\n");
      assertThat(status.read()).isEqualTo("suspended");

      Files.writeString(file, "active\n");
      assertThat(status.read()).isEqualTo("active");
    }
  }
}
