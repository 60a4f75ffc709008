package org.zesd.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CloneIT {
  @Test
  void aFreshCloneRunsWithTheCommandOfTheReadme(@TempDir Path folder) throws IOException {
    Shell shell = new Shell(folder);
    shell.run("git clone --quiet \"$CHECKOUT\" clone");
    String command = shell.run("grep -m1 '^    ./dev run' clone/README.md");

    try (Shell.Job daemon = shell.serve("cd clone; exec " + command)) {
      assertThat(shell.json("/v1/devices").get("devices")).isNotEmpty();
      assertThat(daemon.process().info().command().orElseThrow()).endsWith("/java");
    }
    assertThat(folder.resolve("clone/deploy/target")).doesNotExist();
    assertThat(shell.run("git -C clone status --porcelain")).isEmpty();
  }
}
