package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which card Slurm's GPU 1 is, by its files. */
class SlurmFilesIT extends Scenario {
  private static final String NODES = "NodeName=DEFAULT Gres=gpu:2\r\nNodeName=n[01-09] CPUs=4\r\n";

  /** The card, or why it cannot be told. */
  private String secondGpu() {
    return secondGpu("aurora");
  }

  private String secondGpu(String node) {
    Run.Result mark =
        shared(node)
            .client("mark")
            .env("ZESD_FS_ROOT", folder)
            .env("SLURM_JOB_GPUS", 1)
            .env("SLURM_CONF", folder.resolve("slurm.conf"))
            .env("SLURMD_NODENAME", "n07")
            .finish();
    return mark.exitCode() == 0
        ? String.join(",", column(parse(mark.out()).get("devices"), "id"))
        : mark.oneLineError(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\ufeffname = GPU  file = /dev/dri/renderD133, /dev/dri/renderD130\\r\\n | ze2",
        "NodeName=other Name=gpu File=/dev/dri/card[0-1]\\nNodeName=n[01-09] Name=gpu File=/dev/dri/card[3-4] | ze4",
        "Name=gpu MultipleFiles=/dev/dri/card5,/dev/dri/renderD133\\nName=gpu MultipleFiles=/dev/dri/card0,/dev/dri/renderD128 | ze0",
        "Include more.conf | ze5",
        "AutoDetect=oneapi | ze1",
        "Name=gpu File=/dev/nvidia[0-1] | .*no Intel GPU",
        "Name=gpu File=/dev/nvidia0\\nName=gpu File=/dev/dri/renderD128 | ze0",
        "Name=gpu File=/dev/other[0-1] | .*no file in /dev/dri.*",
        "AutoDetect=full | ze1",
        "Name=gpu File=/dev/dri/card3\\nName=gpu MultipleFiles=/dev/dri/renderD[128-129] | .*several cards.*",
        "AutoDetect=oneapi\\nName=gpu File=/dev/dri/card[4,2] | ze4",
        "AutoDetect=oneapi\\nName=gpu File=/dev/dri/card[0-1] Links=-1,0 | .*only slurmd knows.*",
        "Name=gpu Count=2 | .*no File=.*",
        "# GPUs\\nName=gpu File=/dev/dri/renderD[128- | .*gres.conf:2.*",
        "Include absent.conf | .*absent.conf: No such file.*",
        "Include gres.conf | .*included too deeply.*"
      })
  void gresConfIsReadAsSlurmReadsIt(String text, String expected) throws IOException {
    Files.writeString(folder.resolve("slurm.conf"), NODES);
    Files.writeString(folder.resolve("gres.conf"), text.translateEscapes());
    Files.writeString(
        folder.resolve("more.conf"), "Name=gpu \\\r\n File=/dev/dri/renderD[132-133] # two\n");

    assertThat(secondGpu().strip()).matches(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"slurm.conf", "gres.conf"})
  void utf16IsRefusedByName(String name) throws IOException {
    Files.writeString(folder.resolve("slurm.conf"), NODES);
    Files.writeString(folder.resolve("gres.conf"), "Name=gpu File=/dev/dri/card[0-1]\n");
    Files.writeString(
        folder.resolve(name), Files.readString(folder.resolve(name)), StandardCharsets.UTF_16);

    assertThat(secondGpu()).contains(name + ": it is UTF-16");
  }

  @Test
  void detectedGpusGoByAddressWithAnIntegratedOneFirst() throws IOException {
    Files.writeString(folder.resolve("slurm.conf"), NODES);
    Files.writeString(folder.resolve("gres.conf"), "AutoDetect=oneapi\n");
    assertThat(shared("arc").json("/v1/devices/" + secondGpu("arc")).get("bdf").asText())
        .isEqualTo("0000:03:00.0");
  }

  @Test
  void filesWhoseNamesAndAddressesDisagreeAreRefusedUnderDetection() throws IOException {
    Files.writeString(folder.resolve("slurm.conf"), NODES);
    Files.writeString(
        folder.resolve("gres.conf"), "AutoDetect=oneapi\nName=gpu File=/dev/dri/card[0-1]\n");
    for (int card = 0; card < 2; card++) {
      Path device = Files.createDirectories(folder.resolve("sys/devices/" + AURORA.get(1 - card)));
      Files.createSymbolicLink(
          Files.createDirectories(folder.resolve("sys/class/drm/card" + card)).resolve("device"),
          device);
    }
    assertThat(secondGpu()).contains("only slurmd knows");
    Files.writeString(folder.resolve("gres.conf"), "Name=gpu File=/dev/dri/card[0-1]\n");
    assertThat(secondGpu()).isEqualTo("ze0");
  }

  @Test
  void typesOfANodeThatSlurmConfLacksHaveNoKnownOrder() throws IOException {
    Files.writeString(folder.resolve("slurm.conf"), "GresTypes=gpu\n");
    Files.writeString(
        folder.resolve("gres.conf"),
        "Name=gpu Type=a File=/dev/dri/card0\nName=gpu Type=b File=/dev/dri/card1\n");
    assertThat(secondGpu()).contains("no line for this node");
  }

  @Test
  void aSimulatedCardThatMayNotBeOpenedIsNotTheCallers() throws IOException {
    chmod(
        Files.createFile(Files.createDirectories(folder.resolve("dev/dri")).resolve("renderD128")),
        "rw-------");
    assertThat(
            shared("aurora")
                .client("mark")
                .env("ZESD_FS_ROOT", folder)
                .under(asNobody())
                .finish()
                .oneLineError(1))
        .contains("may open no render node");
  }

  @Test
  void twoNumbersForOneCardAreRefused() throws IOException {
    Files.writeString(folder.resolve("slurm.conf"), NODES);
    Files.writeString(
        folder.resolve("gres.conf"),
        "Name=gpu File=/dev/dri/card0\nName=gpu File=/dev/dri/renderD128\n");
    Path device = Files.createDirectories(folder.resolve("sys/devices/" + AURORA.get(0)));
    for (String file : new String[] {"card0", "renderD128"}) {
      Files.createSymbolicLink(
          Files.createDirectories(folder.resolve("sys/class/drm/" + file)).resolve("device"),
          device);
    }
    assertThat(secondGpu()).contains("GPUs 1 and 0 are one card");
  }
}
