package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which card Slurm's GPU 1 is, by its files. */
class SlurmFilesIT extends Scenario {
  private static final String NODES = "NodeName=DEFAULT Gres=gpu:2\r\nNodeName=n[01-09] CPUs=4\r\n";

  /** The card, or why it cannot be told. */
  private String secondGpu() {
    Run.Result mark =
        shared("aurora")
            .client("mark")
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
        "Name=gpu File=/dev/nvidia[0-1] | .*no file in /dev/dri.*",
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
}
