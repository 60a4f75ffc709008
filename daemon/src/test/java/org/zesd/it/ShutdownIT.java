package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Ending the daemon, kindly or not, with driver calls in flight. */
class ShutdownIT extends Scenario {
  @Test
  @Timeout(value = 20, unit = TimeUnit.MINUTES)
  void sigtermEndsBothProcessesWithinTwoSecondsAndKeepsTheTotals() {
    NodeFile node =
        node(
            "aurora",
            "[faults]",
            "zesDeviceGetEccState 0000:18:00.0 = hang",
            "zesFrequencyGetState 0000:42:00.0 = slow");
    Zesd zesd = simulate(node, "--init", "zes");
    Set<String> epochs = new HashSet<>();
    for (int round = 0; round < (EXHAUSTIVE ? 100 : 10); round++) {
      // Being ready would take until the hung call's time is up.
      zesd.launch();
      eventually(() -> assertThat(zesd.process().descendants()).isNotEmpty());
      if (round % 5 == 0) {
        eventually(() -> epochs.add(zesd.energy("ze2").get("epoch").asText()));
      }
      List<ProcessHandle> children = zesd.process().descendants().toList();

      zesd.process().destroy();

      before(
          Duration.ofSeconds(2),
          () ->
              assertThat(zesd.process().isAlive() || children.stream().anyMatch(ShutdownIT::runs))
                  .isFalse());
      assertThat(zesd.process().exitValue()).as(zesd.log()).isZero();
      assertThat(zesd.socket()).doesNotExist();
      assertThat(zesd.log()).doesNotContain("ERROR", "Exception");
    }
    assertThat(epochs).hasSize(1);
  }

  /** An orphan that has ended can stay a zombie, where nothing reaps. */
  private static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  @Test
  void killNineLeavesNoProbeAndTheNextStartCopes() {
    NodeFile node = node("aurora");
    Zesd zesd = simulate(node).start();
    node.set("[faults]", "zesMemoryGetState = hang");
    zesd.awaitReading("ze0", "power_watts", "stale");
    ProcessHandle probe = zesd.probe();

    zesd.kill();

    before(Duration.ofSeconds(2), () -> assertThat(runs(probe)).isFalse());
    assertThat(zesd.socket()).exists();
    node.set();
    assertThat(zesd.start().client("devices").output()).contains("ze5");
  }

  @Test
  void aSecondDaemonOnTheSameFolderIsRefused() {
    Zesd first = simulate(node("laptop")).start();

    assertThat(first.command().finish().oneLineError(1)).contains("another zesd");
    assertThat(first.client("devices").output()).contains("ze1");
  }
}
