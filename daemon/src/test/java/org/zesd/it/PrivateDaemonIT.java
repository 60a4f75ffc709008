package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** The commands of a user without root, on a node where nothing is installed. */
@Order(Scenario.EARLY)
class PrivateDaemonIT extends Scenario {
  private static final String STARTED = "zesd: started a private daemon, which ends by itself\n";

  private Path home;

  @BeforeEach
  void makeAHome() {
    asNobody();
    home = folder.resolve("home");
    Run.of("install", "-d", "-o", "65534", home.toString()).output();
    closeLater(() -> daemons().forEach(ProcessHandle::destroyForcibly));
  }

  /** With an empty /run, so that no daemon of this machine is found. */
  private Run asAUser(List<String> wrapper, String beforehand, String script) {
    return Run.of("sh", "-c", "cd $XDG_RUNTIME_DIR; " + script, LAUNCHER)
        .under(asNobody())
        .under(wrapper)
        .under(
            List.of(
                "unshare",
                "--mount",
                "sh",
                "-ec",
                "mount -t tmpfs none /run; " + beforehand + "\nexec \"$@\"",
                "sh"))
        .env("XDG_RUNTIME_DIR", home)
        .env("PYTHONPATH", BUILT + "/share/python");
  }

  private Run simulated(String script) {
    return asAUser(stack("loader-1.20"), "", script).env("ZESD_DISABLE", "core");
  }

  private List<ProcessHandle> daemons() {
    return ProcessHandle.allProcesses()
        .filter(each -> each.info().commandLine().orElse("").contains("--run-dir=" + home))
        .toList();
  }

  @Test
  void theTableTopAndTwelveRanksWorkOnIntelsDriverAndLeaveNoProcess() throws IOException {
    Rig rig = Rig.with(folder, "b580");
    chmod(rig.renderNode(0), "rw-rw-rw-");
    chmod(rig.load(0), "r--------");
    String script =
        """
        for rank in $(seq 0 11); do
          PMI_RANK=$rank PMI_SIZE=12 "$0" run --output energy.%r.json -- sleep 2 &
        done | cat
        "$0" && "$0" top
        """;
    AtomicReference<Run.Result> ran = new AtomicReference<>();

    rig.useEnergy(0, () -> ran.set(asAUser(rig.wrapper(), "", script).finish().succeeded()));

    assertThat(ran.get().err()).isEqualTo(STARTED);
    assertThat(ran.get().out())
        .containsPattern("\nze0 +Arc B580 +- +[0-9]+/190 W +3.0/12.0 GiB +56 C +1200 rpm +ok\n")
        .containsPattern("\nNeeds root: load, other processes of ze0. Try: sudo /\\S+/bin/zesd\n")
        .contains("--help")
        .containsPattern("\nze0 +forbidden +[0-9]+/190W");
    for (int rank = 0; rank < 12; rank++) {
      JsonNode report = parse(Files.readString(home.resolve("energy." + rank + ".json")));
      assertThat(report.get("complete").asBoolean()).as("%s", report).isTrue();
      assertThat(report.get("energy_joules").asDouble())
          .isCloseTo(100 * report.get("seconds").asDouble(), withinPercentage(20));
    }
    assertThat(daemons()).hasSize(1);
    List<ProcessHandle> all =
        Stream.concat(daemons().stream(), daemons().get(0).descendants()).toList();
    eventually(() -> assertThat(all).noneMatch(each -> each.info().command().isPresent()));
  }

  @Test
  void itIsOneJobsAloneAndServesTheLibrariesAndOutlivesItsOwnDeath() throws IOException {
    String script =
        """
        export ZESD_LISTEN=127.0.0.1:0 ZESD_VISIBLE=ze0
        SLURM_JOB_ID=1 "$0" run --simulate aurora --device ze0 --output killed.json -- sh -c '
          /usr/bin/python3 -Bc "import zesd; print(zesd.read(\\"ze0\\", \\"power_limit_watts\\"))"
          curl -s --unix-socket zesd/$ZESD_PRIVATE/zesd.sock localhost/v1/status >status.json
          kill -9 $(ps -o ppid= -p $(grep -Po "probe_pid.:\\K[0-9]+" status.json))
          until curl -s --unix-socket zesd/$ZESD_PRIVATE/zesd.sock localhost/v1/status |
            grep -v "$(grep -Po "probe_pid.:[0-9]+" status.json)" | grep -q probe_pid; do sleep 0.1; done'
        export SLURM_JOB_ID=2 ZESD_SIMULATE=aurora JAVA_TOOL_OPTIONS=-XX:+UseG1GC
        SLURM_STEP_ID=0 "$0" mark --device ze0 --output mark.json
        SLURM_STEP_ID=1 "$0" since mark.json --output since.json
        JAVA_TOOL_OPTIONS= "$0" health 2>/dev/null
        """;

    Run.Result ran = simulated(script).finish().succeeded();

    assertThat(ran.err()).isEqualTo(STARTED.repeat(3));
    assertThat(ran.out()).startsWith("600.0\n").contains("ze5");
    assertThat(parse(Files.readString(home.resolve("status.json"))).get("listen").isNull())
        .isTrue();
    assertThat(parse(Files.readString(home.resolve("killed.json"))).get("energy_joules").asDouble())
        .isPositive();
    assertThat(home.resolve("since.json")).content().contains("\"complete\":true,\"reasons\":[]");
    assertThat(daemons()).hasSize(2);
    assertThat(Run.of("sh", "-c", "stat -c %a \"$0\"/zesd/private-*", home.toString()).output())
        .isEqualTo("700\n700\n");
  }

  @Test
  void aNamedDaemonOrAServiceThatIsDownIsNotReplacedAndHealthStartsNone() {
    String service = "mkdir -p /run/systemd/system; touch /run/systemd/system/zesd.service";
    for (Run run :
        List.of(
            asAUser(List.of(), service, "\"$0\""),
            asAUser(List.of(), service, "\"$0\" devices"),
            asAUser(List.of(), "", "ZESD_SOCKET=absent \"$0\" ps"),
            asAUser(List.of(), "", "\"$0\" health"))) {
      assertThat(run.env("ZESD_SIMULATE", "aurora").finish().oneLineError(1))
          .contains("no daemon answers");
    }
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void withoutAGpuItNamesTheSimulatorAndRunStillRuns() {
    Run.Result ran =
        asAUser(Rig.with(folder).wrapper(), "", "\"$0\"; echo $?; \"$0\" run -- sh -c 'exit 7'")
            .finish();

    assertThat(ran.out()).isEqualTo("1\n");
    assertThat(ran.exitCode()).isEqualTo(7);
    assertThat(ran.err())
        .startsWith("zesd: the PCI bus has no Intel GPU; to try zesd without one, add --simulate");
  }

  @Test
  void inAFolderOfAProjectsGroupItSaysToMove() throws IOException {
    String launcher = copiedLauncher();
    Files.setAttribute(folder, "unix:gid", 4711);
    chmod(folder, "rwxrwxr-x");

    Run.Result ran =
        simulated(launcher + " run --simulate aurora -- echo ran").finish().succeeded();

    assertThat(ran.out()).isEqualTo("ran\n");
    assertThat(ran.err())
        .contains("another user can write to " + folder, "move product to a folder that only you")
        .doesNotContain("chown");
  }
}
