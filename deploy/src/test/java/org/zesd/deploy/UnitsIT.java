package org.zesd.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.zesd.deploy.Shell.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsIT {
  private Shell shell;

  @BeforeEach
  void unpack(@TempDir Path folder) throws IOException {
    shell = new Shell(Files.createDirectory(folder.resolve("zesd")));
    shell.run(
        """
        tar -xf "$TARBALL" --strip-components=1
        sed -i "s|/usr/lib/zesd|$PWD|" share/systemd/*.service
        """);
  }

  @Test
  void systemdFindsNoFaultInThem() {
    assertThat(shell.run("systemd-analyze verify --man=no share/systemd/*.{service,socket,slice}"))
        .doesNotContain("zesd");
  }

  @ParameterizedTest
  @CsvSource({"zesd.service, 20", "zesd-probe@.service, 35"})
  void theirExposureIsLow(String unit, String tenths) {
    assertThat(
            shell.run(
                "systemd-analyze security --offline=true --threshold=$2 share/systemd/$1",
                unit,
                tenths))
        .contains("Overall exposure level");
  }

  @Test
  void noneCutsOffWhatZesdNeeds() {
    assertThat(shell.run("cat share/systemd/*.service").lines())
        .contains("RuntimeDirectoryPreserve=yes")
        .noneMatch(line -> line.matches("(DynamicUser|PrivateUsers|PrivateNetwork)=.*"));
  }

  @Test
  void intelsDriverGivesEngineActivityWithTheProbesCapabilities() throws IOException {
    String rig = "\"$CHECKOUT\"/daemon/src/test/rig/rig ";
    shell.require(rig + "check-available");
    shell.run(rig + "tree ../tree a770");
    String capabilities =
        shell
            .run("sed -n 's/^CapabilityBoundingSet=//p' share/systemd/zesd-probe@.service")
            .replaceAll(" ?CAP_", ",+");

    try (Shell.Job daemon =
        shell.serve(
            "exec "
                + rig
                + "exec ../tree setpriv --no-new-privs --bounding-set=${1,,} bin/zesd serve",
            "-all" + capabilities)) {
      eventually(
          () ->
              assertThat(shell.json("/v1/telemetry").at("/devices/0/utilization_ratio").asDouble())
                  .isBetween(0.24, 0.26));
      long probe = shell.json("/v1/status").get("probe_pid").asLong();
      assertThat(daemon.process().children().map(ProcessHandle::pid)).contains(probe);
      assertThat(shell.run("cat /proc/" + probe + "/status")).contains("CapEff:\t0000004000280004");
    }
  }
}
