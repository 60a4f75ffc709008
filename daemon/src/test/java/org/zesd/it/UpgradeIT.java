package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that still runs when its files are replaced by those of another build. */
class UpgradeIT extends Scenario {
  private static final String DIGEST = "org/zesd/internal/wire/frames.digest";

  @Test
  void aProbeWithOtherFramesIsRefusedThoughItsReleaseIsTheSame() throws IOException {
    Zesd zesd = simulate(node("arc"), "--init", "zes").launcher(copiedLauncher()).start();
    try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("product/lib/zesd-probe.jar"))) {
      Files.writeString(jar.getPath(DIGEST), "other");
    }

    zesd.probe().destroyForcibly();

    eventually(
        () ->
            assertThat(zesd.status().get("problems").toString())
                .contains("+other", "restart zesd"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Reply.java", "Reading.java", "Device.java"})
  void theDigestFollowsACodecAndEachTypeThatItCarries(String source) throws IOException {
    String script =
        """
        cd "$0"
        cp -r --parents daemon/src/main/java topology-model/src/main "$1"
        daemon/src/main/dist/digest-frames "$1" "$1/before"
        echo '// changed' >>"$(find "$1" -name "$2")"
        daemon/src/main/dist/digest-frames "$1" "$1/after"
        """;
    Run.of("sh", "-ec", script, CHECKOUT.toString(), folder.toString(), source).output();

    String built = Files.readString(CHECKOUT.resolve("daemon/target/classes/" + DIGEST));
    assertThat(folder.resolve("before")).hasContent(built);
    assertThat(folder.resolve("after")).content().hasSameSizeAs(built).isNotEqualTo(built);
  }
}
