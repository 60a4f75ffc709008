package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server as nobody, and the probe as root behind a socket. */
class PrivilegeIT extends Scenario {
  private Path socket() {
    return folder.resolve("probe.sock");
  }

  /** Starts the activator, with the socket open to the server's user alone. */
  private Process activate(List<String> wrapper, String... activatorFlags) throws IOException {
    List<String> nobody = asNobody();
    Process activator =
        Run.of("systemd-socket-activate", "--accept", "--listen", socket().toString())
            .args(activatorFlags)
            .args("-E", "JAVA_HOME", "-E", "LD_LIBRARY_PATH")
            .under(stack("loader-1.20"))
            .args(wrapper.toArray(String[]::new))
            .start(folder.resolve("activator.log"));
    closeLater(() -> activator.destroyForcibly().waitFor());
    eventually(() -> assertThat(socket()).exists());
    Files.setAttribute(socket(), "unix:uid", Integer.parseInt(nobody.get(1).split("=", -1)[1]));
    chmod(socket(), "rw-------");
    return activator;
  }

  /** The script ends by running the probe, and its $0 is a path for the simulator's files. */
  private Process activateSimulated(String script) throws IOException {
    String state = folder.resolve("state").toString();
    return activate(
        List.of(
            "sh", "-c", script, state, LAUNCHER, "probe", "--simulate", "aurora", "--state-dir"),
        "--inetd");
  }

  private Zesd serveAsNobody() {
    Zesd zesd = zesd("--probe-socket", socket().toString()).under(asNobody());
    Run.of("install", "-d", "-o", "65534", zesd.runFolder().toString()).output();
    return zesd.start();
  }

  private static Object ownerOf(ProcessHandle process) throws IOException {
    return Files.getAttribute(Path.of("/proc/" + process.pid()), "unix:uid");
  }

  @Test
  void anUnprivilegedServerServesWhatOnlyRootCanRead() throws IOException {
    Rig rig = Rig.with(folder, "a770");
    chmod(rig.renderNode(0), "rw-------");
    activate(Stream.concat(rig.wrapper().stream(), Stream.of(LAUNCHER, "probe")).toList());

    Zesd zesd = serveAsNobody();

    zesd.awaitNumber("ze0", "utilization_ratio", 0.25);
    assertThat(List.of(ownerOf(zesd.process().toHandle()), ownerOf(zesd.probe())))
        .containsExactly(65534, 0);
    assertThat(Files.readString(Path.of("/proc/" + zesd.process().pid() + "/maps")))
        .doesNotContain("libze", "jnidispatch");
    assertThat(Files.readString(Path.of("/proc/" + zesd.probe().pid() + "/maps")))
        .contains(BUILT.resolve("lib/jna").toString());
    assertThat(zesd.status().get("ordinals").asText()).isEqualTo("core");
    ProcessHandle probe = zesd.probe();
    zesd.kill();
    eventually(() -> assertThat(probe.isAlive()).isFalse());
  }

  @Test
  void aProbeThatWillNotDieIsAProblemAndAnotherTakesOver() throws IOException {
    // A probe can freeze with the lock of a simulated card's counters, so they share none.
    activateSimulated("exec \"$@\" \"$0-$$\"");
    Zesd zesd = serveAsNobody();
    assertThat(zesd.status().get("simulated").asBoolean()).isTrue();
    ProcessHandle frozen = zesd.probe();
    closeLater(frozen::destroyForcibly);

    Run.of("kill", "-STOP", Long.toString(frozen.pid())).output();

    eventually(() -> assertThat(zesd.problems()).containsExactly("probe_stuck"));
    eventually(() -> assertThat(zesd.scrape().values("ze_power_watts")).hasSize(6));
    Run.of("kill", "-CONT", Long.toString(frozen.pid())).output();
    eventually(() -> assertThat(zesd.problems()).isEmpty());
  }

  @Test
  void aFirstProbeThatIsSlowToStartCostsNeitherZesInitNorTheKernelsGoodName() throws IOException {
    String slowOnce =
        "mkfifo \"$0.gate\" 2>/dev/null && read -r _ <\"$0.gate\"; exec \"$@\" \"$0\"";
    Process activator = activateSimulated(slowOnce);
    closeLater(() -> activator.descendants().forEach(ProcessHandle::destroyForcibly));

    Zesd zesd = serveAsNobody();

    assertThat(zesd.status().get("init_mode").asText()).isEqualTo("legacy");
    assertThat(zesd.problems()).containsExactly("init_timed_out");

    eventually(() -> assertThat(zesd.status().get("init_mode").asText()).isEqualTo("zes"));
    assertThat(zesd.problems()).isEmpty();
    assertThat(zesd.log()).doesNotContain("kernel driver");
  }

  @ParameterizedTest
  @CsvSource({
    "7fffffff, a frame of",
    "000000015a, an unknown request",
    "0000000150, names no mode",
    "000000024f09, choice 9"
  })
  void theProbeLeavesAtAMalformedRequest(String hex, String cause) throws IOException {
    Path request = Files.write(folder.resolve("request"), HexFormat.of().parseHex(hex));

    Run probe =
        Run.of("sh", "-c", "exec \"$0\" probe <\"$1\" >/dev/null", LAUNCHER, request.toString());

    assertThat(probe.finish().oneLineError(1)).contains(cause);
  }

  @Test
  void noCodeIsLoadedFromWhereOthersCanWrite() throws IOException {
    Zesd zesd = zesd().launcher(copiedLauncher());
    Path open = Files.createDirectory(folder.resolve("open"));
    Path loader = Files.createFile(open.resolve("libze_loader.so.1"));
    chmod(open, "rwxrwxrwx");
    assertThat(Run.of(LAUNCHER, "probe", "--loader", loader.toString()).finish().oneLineError(1))
        .contains("another user can write to " + open);

    assertThat(Run.of(LAUNCHER, "probe", "--loader", open + "/not-yet.so").finish().oneLineError(1))
        .contains("another user");

    chmod(folder.resolve("product/lib/jna"), "rwxrwxrwx");
    assertThat(zesd.command().finish().oneLineError(1)).contains("lib/jna");
  }

  @Test
  void theProbeSocketExcludesTheProbesOwnFlags() {
    assertThat(zesd("--probe-socket", "x", "--simulate", "arc").command().finish().oneLineError(2))
        .contains("excludes");
  }
}
