package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Without GPUs the daemon stays up, and says why it has none. */
class NothingToServeIT extends Scenario {
  @Test
  void aNodeWithNeitherLoaderNorGpuSaysBoth() {
    Zesd zesd =
        zesd("--loader", folder.resolve("libze_missing.so").toString())
            .under(Rig.with(folder).wrapper())
            .start();
    eventually(() -> assertThat(zesd.problems()).containsExactly("no_loader", "no_gpu"));
  }

  @Test
  void noLoader() {
    assertEmpty(
        zesd("--loader", folder.resolve("libze_missing.so").toString())
            .under(Rig.with(folder, "a770").wrapper()),
        "no_loader",
        "libze_missing.so");
  }

  @Test
  void noDriver() {
    Zesd zesd = zesd().under(Rig.with(folder, "a770").wrapper());
    assertEmpty(
        zesd.env("ZE_ENABLE_ALT_DRIVERS", folder.resolve("libze_absent.so")),
        "no_driver",
        "libze_absent.so");
  }

  @Test
  void noGpu() {
    assertEmpty(zesd().under(Rig.with(folder).wrapper()), "no_gpu", "no Intel GPU");
  }

  @Test
  void noPermission() throws IOException {
    Rig rig = Rig.with(folder, "a770");
    Zesd zesd = zesd().under(rig.wrapper()).under(asNobody());
    Run.of("install", "-d", "-o", "65534", zesd.runFolder().toString()).output();
    chmod(rig.renderNode(0), "rw-rw----");

    assertEmpty(zesd, "no_permission", "/dev/dri/renderD128");
  }

  @Test
  void noHwloc() throws IOException {
    Path bin = Files.createDirectory(folder.resolve("bin"));
    for (String tool : List.of("readlink", "uname", "id", "find")) {
      Files.createSymbolicLink(
          bin.resolve(tool), Path.of(Run.of("sh", "-c", "command -v " + tool).output().strip()));
    }
    Zesd zesd =
        zesd("--simulate", node("aurora", "host = none").path().toString())
            .env("PATH", bin)
            .start();

    assertThat(zesd.devices()).hasSize(6);
    assertThat(zesd.problems()).containsExactly("no_host_topology");
    assertThat(zesd.refusal("/v1/topology.xml", 503)).contains("install hwloc");
  }

  private static void assertEmpty(Zesd zesd, String code, String detail) {
    zesd.start();
    assertThat(zesd.devices()).isEmpty();
    assertThat(zesd.text("/healthz")).isEqualTo("ok\n");
    assertThat(zesd.status().get("init_mode").asText()).isEqualTo("none");
    assertThat(zesd.problems()).containsExactly(code);
    assertThat(zesd.client("devices").output()).contains("No devices", code, detail);
  }
}
