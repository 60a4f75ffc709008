package org.zesd.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The totals across restarts, and across what can happen to their file. */
@Tag(Scenario.ACCURACY)
class LedgerIT extends Scenario {
  private static final String[] STEADY = {"[device *]", "load = 1"};

  private static JsonNode now(Zesd zesd) {
    return zesd.json("/v1/energy?at=now&device=ze0");
  }

  private static String epoch(Zesd zesd, String id) {
    return zesd.energy(id).get("epoch").asText();
  }

  @Test
  void afterKillNineTheTotalsContinueAndTheGapCanBeRead() {
    Zesd zesd = simulate(node("aurora", STEADY)).start();
    JsonNode before = now(zesd);
    zesd.kill();
    Instant inTheGap = Instant.now();

    zesd.start();

    for (JsonNode after :
        List.of(zesd.json("/v1/energy?device=ze0&at=" + inTheGap.plusMillis(300)), now(zesd))) {
      double seconds =
          after.get("monotonic_seconds").asDouble() - before.get("monotonic_seconds").asDouble();
      assertThat(after.at("/devices/0/epoch")).isEqualTo(before.at("/devices/0/epoch"));

      assertThat(
              after.at("/devices/0/energy_joules").asDouble()
                  - before.at("/devices/0/energy_joules").asDouble())
          .isCloseTo(500 * seconds, within(25.0));
    }
    assertThat(now(zesd).at("/devices/0/unmeasured_seconds").asDouble()).isZero();
    assertThat(zesd.runFolder().resolve("ledger")).as("the ledger of real devices").doesNotExist();
  }

  @Test
  void aSwappedCardAloneStartsANewEpochAndADamagedFileStartsAllAnew() throws IOException {
    NodeFile node = node("aurora");
    Zesd zesd = simulate(node).start();
    String first = epoch(zesd, "ze0");
    String second = epoch(zesd, "ze1");
    zesd.close();

    node.set("[device 0000:18:00.0]", "serial = ANOTHER");
    assertThat(epoch(zesd.start(), "ze0")).isNotEqualTo(first);
    assertThat(epoch(zesd, "ze1")).isEqualTo(second);
    zesd.close();

    Rig.overwrite(zesd.runFolder().resolve("ledger.simulated"), 200, "damage".getBytes(UTF_8));
    assertThat(epoch(zesd.start(), "ze1")).isNotEqualTo(second);
    assertThat(zesd.log()).contains("checksum");
    assertThat(zesd.runFolder().resolve("ledger.simulated.unreadable")).exists();
  }

  @Test
  void aFullRunFolderCostsNeitherTheLedgerNorTheEpoch() throws IOException {
    Rig rig = Rig.with(folder, "a770");
    Zesd zesd = zesd().under(rig.wrapper());
    Path run = Files.createDirectory(zesd.runFolder());
    Run.of("mount", "-t", "tmpfs", "-o", "size=256k,mode=755", "tmpfs", run.toString()).output();
    closeLater(() -> Run.of("umount", "--lazy", run.toString()).output());
    String epoch = epoch(zesd.start(), "ze0");

    Run fill = Run.of("sh", "-c", "cat /dev/zero >> \"$0\"", run.resolve("filler").toString());

    assertThat(fill.finish().err()).contains("No space left");
    rig.setEnergy(0, 133_456_789);
    zesd.awaitReading("ze0", "energy_joules", "10");
    zesd.letSamplesPass(5);
    assertThat(zesd.problems()).isEmpty();
    zesd.kill();
    fill.finish();

    assertThat(epoch(zesd.start(), "ze0")).isEqualTo(epoch);
    zesd.awaitReading("ze0", "energy_joules", "10");
  }

  @Test
  void aDifferenceAcrossASilentCardIsNeverComplete() {
    NodeFile node = node("aurora", STEADY);
    Zesd zesd = simulate(node).start();

    node.set("[faults]", "zesPowerGetEnergyCounter 0000:18:00.0 = UNKNOWN");
    zesd.awaitReading("ze0", "energy_joules", "failed");

    assertThat(now(zesd).at("/devices/0/unmeasured_seconds").asDouble()).isPositive();
    assertThat(zesd.energy("ze0").get("unmeasured_seconds").asDouble()).isPositive();
  }
}
