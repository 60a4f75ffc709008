package org.zesd.internal.probe.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class GpuClientsTest {
  @Test
  void aClientCountsOnceHoweverManyDescriptorsItHas() {
    String first =
        "drm-client-id:\t7\ndrm-total-gtt:\t9 MiB\ndrm-total-vram0:\t120 MiB\ndrm-total-vram1:\t4 KiB\n";
    String second = "drm-client-id:\t8\ndrm-total-vram0:\t512\ndrm-shared-vram0:\t512\n";

    assertThat(GpuClients.memory(List.of(first, first, second)))
        .isEqualTo((120L << 20) + 4096 + 512);
  }
}
