package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a cleaner of temporary files, or a slip of the hand, does to a running daemon. */
class RunFolderIT extends Scenario {
  @Test
  void whatIsRemovedIsRestored() {
    Zesd zesd = zesd("--disable", "core").under(Rig.with(folder, "a770").wrapper()).start();
    String epoch = zesd.energy("ze0").get("epoch").asText();
    eventually(() -> assertThat(zesd.xml()).exists());
    eventually(() -> assertThat(files(zesd)).contains("events"));
    List<String> before = files(zesd);

    for (String removed :
        List.of("run/zesd.sock", "run/zesd.lock", "run/topology.xml", "run/ledger*", "run")) {
      // The daemon may write a file while its folder is being emptied.
      Run.of(
              "sh",
              "-c",
              "cd \"$0\" && ls -d $1 && until rm -rf $1; do :; done",
              folder.toString(),
              removed)
          .finish()
          .succeeded();

      eventually(() -> assertThat(files(zesd)).isEqualTo(before));
      eventually(() -> assertThat(zesd.curl("/readyz").finish().out()).isEqualTo("ok\n"));
      assertThat(zesd.command().finish().err()).as(removed).contains("another zesd is using");
      zesd.kill();
      assertThat(zesd.start().energy("ze0").get("epoch").asText()).as(removed).isEqualTo(epoch);
    }
  }

  private static List<String> files(Zesd zesd) {
    return Run.of("ls", zesd.runFolder().toString()).finish().out().lines().toList();
  }

  @Test
  void aDaemonThatHasLostItsFolderSaysSoAndLeavesTheNewOwnerAlone() throws IOException {
    Zesd first = simulate(node("arc")).start();
    first.signal("STOP");
    closeLater(first::kill);
    Files.delete(first.socket());
    Files.delete(first.runFolder().resolve("zesd.lock"));
    Zesd second = simulate(node("arc")).start();

    first.signal("CONT");

    eventually(() -> assertThat(first.problems()).contains("run_folder_lost"));
    assertThat(first.refusal("/readyz", 503)).contains("another zesd is using");
    first.close();
    assertThat(second.curl("/readyz").output()).isEqualTo("ok\n");
    assertThat(second.problems()).isEmpty();
  }

  @Test
  void aFifoAsTheJobsFolderStopsNoReading() {
    String fifo = folder.resolve("jobs").toString();
    Run.of("mkfifo", fifo).output();

    Zesd zesd = simulate(node("arc"), "--jobs-dir", fifo).start();

    eventually(() -> assertThat(zesd.problems()).containsExactly("bad_job_file"));
    zesd.awaitNextSample();
    assertThat(zesd.status().at("/problems/0/detail").asText()).endsWith("jobs is not a folder");
  }
}
