package org.zesd.internal.probe.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessOwnersTest {
  private static final String ID = "0123456789abcdef".repeat(4);
  private static final String UID = "11111111-2222-3333-4444-555555555555";

  @TempDir Path root;

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
  }

  private String jobAndContainer(String cgroups) {
    String text =
        cgroups
            .replace("UID_", UID.replace('-', '_'))
            .replace("UID", UID)
            .replace("ID", ID)
            .replace(';', '\n');
    ProcessOwners.Owner owner =
        CgroupOwner.of(text)
            .map(new ProcessOwners(root)::named)
            .orElse(ProcessOwners.Owner.UNKNOWN);
    return owner.job() + "," + owner.container();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0::/system.slice/slurmstepd.scope/job_17/step_0/user/task_0 | 17,
          0::/system.slice/n1_slurmstepd.scope/job_17/step_batch | 17,
          0::/system.slice/slurmstepd.scope/s5K1KKYAYG5D00/step_0 | s5K1KKYAYG5D00,
          9:name=systemd:/system.slice/slurmd.service;4:devices:/slurm_n1/uid_1000/job_17/step_0 | 17,
          5:cpuset:/pbs_jobs.service/jobid/77[3].server | 77[3].server,
          0::/kubepods/burstable/podUID/ID | team/train,team/train
          0::/kubepods.slice/kubepods-besteffort.slice/kubepods-besteffort-podUID_.slice/cri-containerd-ID.scope | team/train,team/train
          0::/../../kubepods-burstable-podUID_.slice/crio-ID.scope | team/train,team/train
          0::/docker/ID | ,models
          0::/system.slice/docker-ID.scope | ,models
          0::/machine.slice/libpod-ID.scope/container | ,web
          0::/machine.slice/libpod-conmon-ID.scope | ,
          0::/system.slice/ollama.service | ,ollama.service
          0::/user.slice/user-1000.slice/session-3.scope | ,
          0::/user.slice/user-1000.slice/user@1000.service/slurmstepd.scope/job_17 | ,
          0::/user.slice/user-1000.slice/user@1000.service/app.slice/kubepods-podUID_.slice | ,
          0::/system.slice/own.service/slurmstepd.scope/job_17 | ,own.service
          0::/kubepods/podUID/ID/system.slice/slurmstepd.scope/job_17 | team/train,team/train
          0::/lxc.payload.a/system.slice/slurmstepd.scope/job_17 | ,
          """)
  void aCgroupNamesAJobOnlyIfNoUserCouldHaveInventedIt(String cgroups, String expected)
      throws IOException {
    Files.createDirectories(root.resolve("var/log/pods/team_train_" + UID));
    write(
        "var/lib/docker/containers/" + ID + "/config.v2.json",
        "{\"Config\":{\"Env\":[\"A=,\\\"Name\\\":\\\"/no\\\"\"]},\"Name\":\"/models\"}");
    write(
        "var/lib/containers/storage/overlay-containers/containers.json",
        "[{\"id\":\"" + ID + "\",\"names\":[\"web\"]}]");
    assertThat(jobAndContainer(cgroups)).isEqualTo(expected);
  }

  @Test
  void whatHasNoNameGetsItsShortIdAndNoJob() {
    assertThat(jobAndContainer("0::/docker/ID")).isEqualTo(",0123456789ab");
    assertThat(jobAndContainer("0::/kubepods/podUID/ID")).isEqualTo(",11111111-222");
  }
}
