package org.zesd.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.zesd.deploy.Shell.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The .deb and the .rpm, from installation to removal, under a real systemd. */
class PackagesIT {
  private static final String SIMULATE =
      "sed -i -E 's/^#(ZESD_SIMULATE|ZESD_HOST_XML)=/\\1=/' /etc/zesd/zesd.env";

  @TempDir Path folder;

  @Test
  void theDebInstallsServesUpgradesAndLeaves() throws IOException {
    try (Sandbox node = Sandbox.boot(folder)) {
      node.run("dpkg --install /srv/zesd.deb");
      assertThat(node.run("systemctl is-enabled zesd")).isEqualTo("enabled");
      // The sandbox has no GPU, and the host's half is there all the same.
      assertThat(node.run("cat /run/zesd/topology.xml")).contains("type=\"PU\"");

      node.run(SIMULATE + "; systemctl restart zesd");
      assertThat(node.run("runuser -u nobody -- cat /run/zesd/topology.xml")).contains("ze5.1");
      assertThat(node.run("cd /var; runuser -u nobody -- zesd devices")).contains("ze5");
      assertSeparated(node);
      assertTheExamplesBuildAndMeasure(node);
      assertReloadReplacesTheProbe(node);
      assertTheStartWaitsForAServerThatIsStillRoot(node);
      assertUpgradeKeepsTotals(node, "dpkg --install /srv/zesd.deb");
      assertJobsAreLoggedThroughARotation(node);

      node.run("rm /usr/lib/zesd/lib/classes.stamp");
      node.run("dpkg-trigger --by-package=dpkg /usr/lib/jvm; dpkg --triggers-only --pending");
      node.run("test -s /usr/lib/zesd/lib/classes.stamp");

      assertThat(node.run("dpkg --remove zesd")).doesNotContain("warning: while removing");
      node.assertNothingIsLeft();
      node.run("test -e /etc/zesd/zesd.env; dpkg --purge zesd; test ! -e /etc/zesd");
    }
  }

  @Test
  void theRpmInstallsServesUpgradesAndLeaves() throws IOException {
    try (Sandbox node = Sandbox.boot(folder)) {
      String rpm = "rpm --dbpath /srv/rpm --force-debian --nodeps ";
      node.run(rpm + "--install /srv/zesd.rpm");
      node.run(SIMULATE + "; systemctl enable --now zesd");
      assertUpgradeKeepsTotals(node, rpm + "--upgrade --replacepkgs /srv/zesd.rpm");
      node.run(rpm + "--erase zesd");
      node.assertNothingIsLeft();
    }
  }

  @Test
  void theRpmUnpacksToTheSameFilesAsTheDeb() {
    Shell shell = new Shell(folder);
    shell.run("dpkg-deb -x \"$DEB\" deb; mkdir rpm; rpm2archive - <\"$RPM\" | tar -xzp -C rpm");
    String list = "cd $1; find . -printf '%p %y %m %l\\n' | sort";

    assertThat(shell.run(list, "rpm"))
        .isEqualTo(shell.run(list, "deb"))
        .contains("/usr/bin/zesd-place l", "/usr/share/zesd/slurm/prolog f 755")
        .doesNotContain("classes.jsa", "classes.stamp");
    shell.run("diff -r deb rpm");
    assertThat(shell.run("rpm -qp --qf '[%{FILENAMES} %{FILEFLAGS:fflags}\\n]' \"$RPM\"").lines())
        .contains("/etc/zesd/zesd.env cn")
        .as("it owns no folder of the system's")
        .allMatch(line -> line.contains("zesd"));
  }

  private static void assertTheExamplesBuildAndMeasure(Sandbox node) {
    String examples =
        """
        cd "$(mktemp -d)"; dpkg-deb -x /srv/zesd.deb .; cd usr/share/doc/zesd/docs/examples
        cc -o c regions.c $(pkg-config --cflags --libs zesd)
        cc -o plain gpu_usage.c -lzesd
        gfortran -o fortran $(pkg-config --variable=fortran zesd) regions.f90 $(pkg-config --libs zesd)
        export ZESD_RANK_DEVICE=ze0
        ./plain ze0 >/dev/null; ./c >1 & /usr/bin/python3 -B regions.py >2 & ./fortran >3; wait
        grep -h ' J' 1 2 3 | cut -d ' ' -f 1
        """;
    List<Double> joules = node.run(examples).lines().map(Double::valueOf).toList();

    // The simulated card draws from 280 to 500 W, over 0.3 s or 2 s that a busy machine may
    // stretch.
    assertThat(joules).hasSize(21);
    assertThat(joules.subList(0, 20)).allMatch(step -> step > 0.3 * 280 && step < 0.5 * 500);
    assertThat(joules.get(20)).isBetween(2.0 * 280, 2.2 * 500);
  }

  private static void assertJobsAreLoggedThroughARotation(Sandbox node) {
    String job =
        "export SLURM_JOB_ID=$1; /usr/share/zesd/slurm/prolog; /usr/share/zesd/slurm/epilog";
    node.run(job, "1");
    eventually(
        () -> assertThat(node.run("cat /var/log/zesd-jobs.jsonl")).contains("\"job_id\":\"1\""));
    node.run("chgrp daemon /var/log/zesd-jobs.jsonl; logrotate --force /etc/logrotate.d/zesd");
    node.run(job, "2");
    eventually(
        () ->
            assertThat(node.run("cat /var/log/zesd-jobs.jsonl"))
                .hasLineCount(1)
                .contains("\"job_id\":\"2\""));
    assertThat(node.run("stat -c '%U %G %a' /var/log/zesd-jobs.jsonl"))
        .isEqualTo("zesd daemon 640");
    assertThat(node.run("ls /var/lib/zesd").lines()).contains("jobs", "events");
    assertThat(node.get("/v1/status")).doesNotContain("data_not_saved", "job_log_failed");
    assertThat(node.run("ls -A /run/zesd-jobs")).doesNotContain(".ended.1.");
    node.run("rm -r /run/zesd-jobs");
  }

  private static void assertSeparated(Sandbox node) throws IOException {
    String probe = node.json("/v1/status").get("probe_pid").asText();
    String describe = "ps -o user= -p $1; cat /proc/$1/{cgroup,status}";
    assertThat(node.run(describe, node.serverPid()))
        .startsWith("zesd")
        .contains("/zesd.slice/", "CapEff:\t0000000000000000", "Seccomp:\t2");
    assertThat(node.run(describe, probe))
        .startsWith("root")
        .contains("/zesd.slice/", "CapEff:\t0000004000280004", "Seccomp:\t2");
    assertThat(node.run("stat -c '%U %a' /run/zesd-probe.sock")).isEqualTo("zesd 600");
    assertThat(node.run("cat /proc/$1/maps", node.serverPid())).contains("lib/classes.jsa");
  }

  private static void assertReloadReplacesTheProbe(Sandbox node) throws IOException {
    int probe = node.json("/v1/status").get("probe_pid").asInt();
    String server = node.serverPid();
    node.run("systemctl reload zesd");
    eventually(
        () -> assertThat(node.json("/v1/status").get("probe_pid").asInt()).isNotIn(0, probe));
    assertThat(node.serverPid()).isEqualTo(server);
  }

  private static void assertTheStartWaitsForAServerThatIsStillRoot(Sandbox node) {
    node.run(
        """
        await() { runuser -u zesd -- /usr/lib/zesd/lib/await-topology /run/zesd/zesd.sock "$1"; }
        systemctl stop zesd
        rm /run/zesd/topology.xml
        ended=$(sh -c 'echo $$')
        await "$ended"
        { await 1 && test -s /run/zesd/topology.xml; } &
        systemctl start zesd
        wait $!
        """);
  }

  private static void assertUpgradeKeepsTotals(Sandbox node, String upgrade) throws IOException {
    eventually(() -> assertThat(energy(node).path("energy_joules").asDouble()).isPositive());
    JsonNode before = energy(node);
    String server = node.serverPid();

    node.run(upgrade);

    assertThat(node.serverPid()).isNotIn("0", server);
    JsonNode after = energy(node);
    assertThat(after.get("epoch")).isEqualTo(before.get("epoch"));
    assertThat(after.get("energy_joules").asDouble())
        .isGreaterThanOrEqualTo(before.get("energy_joules").asDouble());
  }

  private static JsonNode energy(Sandbox node) throws IOException {
    return node.json("/v1/energy").at("/devices/0");
  }
}
