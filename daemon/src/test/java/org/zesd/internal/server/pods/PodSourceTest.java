package org.zesd.internal.server.pods;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.TestNodes;
import org.zesd.internal.os.DataFolder;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.server.jobs.JobSource;
import org.zesd.topology.PciAddress;

class PodSourceTest {
  @Test
  void aCardThatIsBoundToVfioIsNoProblem(@TempDir Path folder) throws IOException {
    try (RunFolder run = RunFolder.claim(folder.resolve("run"), null)) {
      Files.writeString(
          run.resolve("pods"),
          Machine.BOOT_ID + "\n1\ta/vm\tmain\t0000:09:00.0\n1\ta/odd\tmain\t0000:0a:00.0\n");
      JobSource.Holdings holdings =
          new PodSource(
                  folder.resolve("absent"),
                  List.of(),
                  new DataFolder(run.path(), run),
                  () -> List.of(PciAddress.of(0, 9, 0, 0)))
              .read(TestNodes.ofCards(1).devices());
      assertThat(holdings.jobs()).map(Job::id).containsExactly("a/odd");
      assertThat(holdings.problems())
          .map(Problem::detail)
          .singleElement()
          .asString()
          .startsWith("a/odd");
    }
  }
}
