package org.zesd.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TarballIT {
  @TempDir Path folder;

  @Test
  void itRunsFromAPathWithASpaceAndThroughALink() throws IOException {
    Shell shell = new Shell(folder);
    shell.run(
        """
        mkdir 'my tools'
        tar -xf "$TARBALL" -C 'my tools' --strip-components=1
        ln -s 'my tools/bin/zesd' link
        """);

    try (Shell.Job daemon = shell.serve("exec ./link serve --simulate aurora")) {
      assertThat(shell.json("/v1/devices").get("devices")).hasSize(6);
      assertThat(shell.run("'my tools'/bin/zesd devices --socket run/zesd.sock")).contains("ze5");
      assertThat(daemon.process().isAlive()).isTrue();
    }
  }

  @Test
  void itsUnitsRunFromAnotherPrefixAndWaitForTheTopologyOfThisRun() throws IOException {
    try (Sandbox node = Sandbox.boot(folder)) {
      node.run("cd /srv; mv zesd.tar.gz zesd-1.tar.gz\n" + documentedSteps());
      node.run("systemctl is-active zesd");

      // This lstopo answers only once the server has called itself ready without it.
      node.run(
          """
          cat >/usr/local/bin/lstopo-no-graphics <<'SLOW'
          #!/bin/sh
          until curl -fs --unix-socket /run/zesd/zesd.sock localhost/readyz >&2; do sleep 0.2; done
          sleep 1
          exec /usr/bin/lstopo-no-graphics "$@"
          SLOW
          chmod +x /usr/local/bin/lstopo-no-graphics
          systemctl stop zesd
          echo stale >/run/zesd/topology.xml
          systemctl start zesd
          grep -q '<topology' /run/zesd/topology.xml
          """);

      node.run("rm /usr/{local/,}bin/lstopo-no-graphics; systemctl restart zesd");
      assertThat(node.get("/v1/status")).contains("no_host_topology");
    }
  }

  private String documentedSteps() {
    return new Shell(folder)
        .run("sed -n '/^mkdir .opt.zesd$/,/^systemctl/p' \"$CHECKOUT\"/docs/install.md");
  }
}
