package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the owner of Arc cards is shown and told. */
class WorkstationIT extends Scenario {
  private Rig rig;
  private Zesd zesd;

  private void start() {
    zesd = zesd("--disable", "core").under(rig.wrapper()).start();
  }

  private String said(String... command) {
    return zesd.client(command)
        .env("ZESD_FS_ROOT", rig.tree())
        .finish()
        .out()
        .replaceAll("\n {22}(?!Fix)", " ");
  }

  private void setLoad(int card, int compute, int media) throws IOException {
    Rig.set(rig.load(card), "gt0", compute);
    Rig.set(rig.load(card), "gt1", media);
  }

  @Test
  void mediaFansTheLimitAndThrottlingAreShownAndServed() throws IOException {
    rig = Rig.with(folder, "b580");
    setLoad(0, 0, 80);
    start();
    zesd.awaitNumber("ze0", "media_utilization_ratio", 0.8);

    assertThat(said())
        .containsPattern(
            "ID +MODEL +BUSY +MEDIA +POWER +MEMORY +TEMP +FAN +HEALTH\nze0 +Arc B580 +80% +80% +-/190 W .* 1200 rpm +ok\n")
        .contains("Throttled by the power limit: ze0\n", "Missing (implausible): power of ze0\n");
    assertThat(said("top"))
        .containsPattern(
            "MEDIA +RPM +STATE\n.* 80% +1200 +throttled\nThrottled by the power limit");
    assertThat(said("dump", "--fields", "media_utilization_ratio,fan_rpm", "--count", "1"))
        .containsPattern(",ze0,0.(8|79)[0-9]*,1200\n");
    assertThat(zesd.scrape().values("ze_fan_rpm")).containsExactly(1200.0);
    assertThat(zesd.scrape().values("ze_media_utilization_ratio")).hasSize(1);
    assertThat(said("dump", "--list-fields")).contains("fan_rpm").doesNotContain("epoch");
    assertThat(zesd.client("devices", "ze7").finish().oneLineError(1)).endsWith("there are ze0\n");
  }

  @Test
  void aCappedB580AndLinksThatAreAllSlowAreFindings() throws IOException {
    rig = Rig.with(folder, "b580", "b580", "b580");
    Rig.write(rig.sysfs(1, "hwmon/hwmon1/power1_cap"), 100_000_000);
    start();

    assertThat(said("check")).isEqualTo("ze1 0000:23:00.0: power limit 100 W, expected 190 W\n");
    assertThat(zesd.scrape().values("ze_power_limit_watts"))
        .containsExactlyInAnyOrder(190.0, 100.0, 190.0);
    said("check", "--save", folder + "/good.json");
    assertThat(folder.resolve("good.json")).content().contains("\"power limit\":\"100 W\"");

    for (int card = 0; card < 3; card++) {
      setLoad(card, 99, 0);
    }
    zesd.awaitNumber("ze2", "utilization_ratio", 0.99);
    assertThat(said("check").lines())
        .filteredOn(line -> line.endsWith("PCIe Gen3 x8, expected Gen4 x8"))
        .hasSize(3);
  }

  @Test
  void healthCheckAndDoctorAgreeOnSmallBarsAndOnTheCardsOwnCriticalHeat() throws IOException {
    rig = Rig.with(folder, "b580", "b580", "b580");
    setBar(0, 256L << 20);
    setBar(1, 4L << 30);
    Rig.write(rig.sysfs(2, "hwmon/hwmon2/temp2_input"), 102_000);
    Rig.write(rig.sysfs(0, "../../link/l1_aspm").normalize(), 0);
    Rig.write(rig.sysfs(2, "../../link/l1_aspm").normalize(), 0);
    start();

    assertThat(said("health"))
        .containsPattern(
            "ze0 .* warning +small_bar\nze1 .* warning +small_bar\nze2 .* critical +overheated\n");
    String fix = "turn on Above 4G Decoding and Resizable BAR in the firmware setup";
    assertThat(said("check").lines())
        .containsExactly(
            "ze0 0000:13:00.0: BAR 256 MiB, expected 12.0 GiB or more; " + fix,
            "ze1 0000:23:00.0: BAR 4.0 GiB, expected 12.0 GiB or more; " + fix,
            "ze2 0000:33:00.0: critical, overheated");
    assertThat(said("doctor"))
        .contains(
            "WARN  memory BAR      0000:13:00.0: a small BAR of 256 MiB for 12.0 GiB",
            "WARN  memory BAR      0000:23:00.0: a small BAR of 4.0 GiB for 12.0 GiB",
            "Fix: turn on Above 4G",
            "FAIL  health          ze2: overheated",
            "WARN  ASPM            off for 0000:13:00.0, 0000:33:00.0")
        .containsOnlyOnce("FAIL");
  }

  private void setBar(int card, long bytes) throws IOException {
    Files.writeString(
        rig.sysfs(card, "resource"),
        "0x%016x 0x%016x 0x000000000014220c\n"
            .formatted(1L << 40, (1L << 40) + bytes - 1)
            .repeat(3));
  }

  @Test
  void aLoaderThatIsTooOldForAB580IsOneFindingAndItsUpdateIsAnEvent() throws IOException {
    String old = Run.of("printenv", "LD_LIBRARY_PATH").under(stack("loader-1.8")).output().strip();
    Path link = Files.createSymbolicLink(folder.resolve("old"), Path.of(old.split(":", -1)[0]));
    zesd =
        simulate(node("arc"))
            .under(
                List.of(
                    "sh", "-c", "LD_LIBRARY_PATH=$0:$LD_LIBRARY_PATH exec \"$@\"", link.toString()))
            .start();
    String cause = "old_loader: the Level Zero loader is older than 1.9";

    assertThat(zesd.client("check").finish().out().lines())
        .singleElement()
        .asString()
        .contains("ze1", cause, "libze1");
    assertThat(zesd.client("health").finish().out()).containsOnlyOnce("Unhealthy").contains(cause);
    assertThat(zesd.client("doctor").finish().out())
        .containsOnlyOnce("FAIL")
        .contains(cause)
        .doesNotContain("WARN", "dmesg");
    assertThat(
            zesd.client().output() + zesd.client("top").output() + zesd.client("events").output())
        .doesNotContain("lost", "gone");

    Files.delete(link);

    eventually(() -> assertThat(zesd.client("events").output()).contains("ze1   is ok again"));
    assertThat(zesd.problems()).isEmpty();
  }

  @Test
  void aCardThatIsMendedWhileTheDaemonIsDownGetsItsEvent() {
    NodeFile node = node("arc", "[device 0000:03:00.0]", "temperature_celsius = 110");
    zesd = simulate(node).start();
    eventually(() -> assertThat(zesd.text("/v1/events")).contains("overheated"));
    zesd.close();
    node.set();

    zesd.start();

    eventually(() -> assertThat(zesd.text("/v1/events")).containsOnlyOnce("is ok again"));
  }
}
