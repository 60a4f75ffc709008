package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Each usual cause, made real on Intel's driver or the simulator, and what the doctor says. */
class DoctorIT extends Scenario {
  private Rig rig;

  private Run onTheRig(String... flags) {
    return zesd().client("doctor").args(flags).env("ZESD_FS_ROOT", rig.tree());
  }

  private Path file(int card, String name) {
    return rig.tree().resolve("sys/bus/pci/devices/0000:" + (card + 1) + "3:00.0").resolve(name);
  }

  /** What is not ok, each as "state link: detail FIX fix". */
  private static List<String> flaws(Run doctor, int exitCode) {
    Run.Result result = doctor.args("--json").finish();
    assertThat(result.exitCode()).as("%s", result).isEqualTo(exitCode);
    return items(parse(result.out()).get("checks")).stream()
        .filter(check -> !check.get("state").asText().equals("ok"))
        .map(
            check ->
                "%s %s: %s FIX %s"
                    .formatted(
                        check.get("state").asText(),
                        check.get("link").asText(),
                        check.get("detail").asText(),
                        check.get("fix").asText()))
        .toList();
  }

  @Test
  void aSoundNodeLacksOnlyItsDaemon() throws IOException {
    rig = Rig.with(folder, "a770", "b580-pmt");

    Run.Result alone = onTheRig().under(rig.wrapper()).finish();
    assertThat(alone.exitCode()).isEqualTo(1);
    assertThat(alone.out())
        .containsOnlyOnce("FAIL")
        .contains("2 Intel GPUs", "2 devices", "FAIL  socket", "Fix: start one");

    zesd().under(rig.wrapper()).start();
    assertThat(onTheRig().output()).contains("ok    socket").doesNotContain("FAIL");

    // As in the server's container of the chart.
    Files.delete(rig.renderNode(0));
    assertThat(onTheRig().env("ZESD_PROBE_SOCKET", "apart").output())
        .doesNotContain("not visible", "FAIL");
  }

  @Test
  void itTellsTheKernelsFaultsApart() throws IOException {
    rig = Rig.with(folder, "b580", "a770", "max1550", "b580", "a770", "a770");
    kernelIs("6.8.0-41-generic");
    for (int card = 0; card < 3; card++) {
      unbind(card);
    }
    for (int card = 3; card < 5; card++) {
      Files.writeString(
          file(card, "resource"),
          "0x0000004000000000 0x000000400fffffff 0x000000000014220c\n".repeat(3));
    }
    // An id that Intel's runtime has never heard of.
    Files.writeString(
        rig.renderNode(5),
        Files.readString(rig.renderNode(5)).replaceFirst("(?m)^device .*", "device 4660"));

    assertThat(flaws(onTheRig("--no-daemon").under(rig.wrapper()), 1))
        .satisfiesExactly(
            flaw ->
                assertThat(flaw)
                    .contains(
                        "failure kernel driver: 0000:13",
                        "6.8.0-41-generic is too old",
                        "FIX boot kernel 6.12"),
            flaw ->
                assertThat(flaw)
                    .contains(
                        "failure kernel driver: 0000:23", "no driver is bound", "modprobe i915"),
            flaw -> assertThat(flaw).contains("failure kernel driver: 0000:33", "intel-i915-dkms"),
            flaw ->
                assertThat(flaw)
                    .contains("warning memory BAR: 0000:43", "256 MiB", "Resizable BAR"),
            flaw -> assertThat(flaw).contains("warning memory BAR: 0000:53"),
            flaw -> assertThat(flaw).contains("failure runtime: 0000:63", "too old for the card"),
            flaw -> assertThat(flaw).contains("warning libraries", "libigsc"));
  }

  @Test
  void aUserLearnsOfTheRenderGroupAndThenOfThePrivileges() throws IOException {
    rig = Rig.with(folder, "a770");
    Files.setAttribute(rig.renderNode(0), "unix:gid", 4711);
    chmod(rig.renderNode(0), "rw-rw----");
    Supplier<Run> doctor = () -> onTheRig("--no-daemon").under(asNobody()).under(rig.wrapper());

    assertThat(flaws(doctor.get(), 1))
        .singleElement()
        .asString()
        .contains("failure render node", "usermod -aG 4711");

    chmod(rig.renderNode(0), "rw-rw-rw-");
    assertThat(flaws(doctor.get(), 0))
        .hasSize(2)
        .last()
        .asString()
        .contains("warning privileges", "engines", "as root");
  }

  @Test
  void anOldLoaderAndAMaxCardWithoutPortsAreWarnings() {
    NodeFile node =
        new NodeFile(
                folder.resolve("test.node"), "[device 0000:18:00.0]\ndevice_id = 0x0bd6\ntiles = 2")
            .set();
    Zesd zesd = zesd("--simulate", node.path().toString()).under(stack("loader-1.8")).start();

    assertThat(flaws(zesd.client("doctor"), 0))
        .satisfiesExactly(
            flaw -> assertThat(flaw).contains("warning loader", "older than 1.9"),
            flaw -> assertThat(flaw).contains("warning Xe Link", "ze0", "host's network"));
  }

  @Test
  void portsThatCannotBeListedAreNotOk() {
    Zesd zesd =
        simulate(node("aurora", "[faults]", "zesDeviceEnumFabricPorts = UNKNOWN"))
            .withCore()
            .start();

    assertThat(flaws(zesd.client("doctor"), 0))
        .anyMatch(flaw -> flaw.startsWith("warning Xe Link: the ports cannot be listed (failed)"));
  }

  @Test
  void aDaemonThatIsStuckInTheDriverGetsNoSecondProbe() {
    Zesd zesd = simulate(node("aurora", "[faults]", "zesInit = hang")).launch();

    assertThat(zesd.client("doctor").finish().out())
        .contains("still looking")
        .doesNotContain("trial");
  }

  @Test
  void anEnterpriseKernelIsNotJudgedByItsNumber() throws IOException {
    rig = Rig.with(folder, "a770");
    kernelIs("5.14.0-503.11.1.el9_5.x86_64");
    unbind(0);

    assertThat(flaws(onTheRig("--no-daemon").under(rig.wrapper()), 1))
        .singleElement()
        .asString()
        .contains("modprobe i915")
        .doesNotContain("too old");
  }

  private void kernelIs(String release) throws IOException {
    Files.writeString(
        Files.createDirectories(rig.tree().resolve("proc/sys/kernel")).resolve("osrelease"),
        release + "\n");
  }

  private void unbind(int card) {
    Run.of(
            "rm",
            "-r",
            file(card, "drm").toString(),
            file(card, "driver").toString(),
            rig.renderNode(card).toString())
        .output();
  }

  @Test
  void anOldRuntimeIsNamed() {
    Zesd zesd =
        simulate(node("aurora", "[faults]", "zesInit = UNSUPPORTED_FEATURE")).withCore().start();

    assertThat(flaws(zesd.client("doctor"), 0))
        .singleElement()
        .asString()
        .contains("warning runtime", "too old for zesInit");
  }

  @Test
  void aMachineWithNothingIsToldWhatToInstall() {
    Run doctor =
        zesd()
            .client("doctor", "--no-daemon")
            .env("ZESD_FS_ROOT", folder)
            .env("ZESD_LOADER", "libze_absent.so");

    assertThat(flaws(doctor, 1))
        .satisfiesExactly(
            flaw -> assertThat(flaw).contains("failure PCI bus", "--simulate aurora"),
            flaw ->
                assertThat(flaw)
                    .contains("failure loader", "libze_absent.so", "FIX install libze1"));
  }
}
