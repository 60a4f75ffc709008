package org.zesd.internal.probe.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kernel's counts of each client, with the ways in which they mislead. */
class GpuClientsTest {
  private static final long SECOND = 1_000_000_000;
  private static final long TICKS = 19_200_000;

  private final ClientLoads loads = new ClientLoads();
  private long now = 100 * SECOND;

  private static DrmClient parse(String keys) {
    return DrmClient.parse(
            "pos:\t0\ndrm-client-id:\t7\n" + keys.replaceAll("(\\S+)=([^;]+);? ?", "drm-$1:\t$2\n"),
            false)
        .orElseThrow();
  }

  /** The load of the compute engines a second later, or null if it is not known. */
  private Double after(String keys) {
    now += SECOND;
    return loads
        .after(List.of(parse(keys)), now)
        .getOrDefault("7", Map.of())
        .get(DrmClient.EngineClass.COMPUTE);
  }

  private List<Double> onI915(double... seconds) {
    return DoubleStream.of(seconds)
        .mapToObj(busy -> after("engine-compute=" + (long) (busy * 1e9) + " ns"))
        .toList();
  }

  private Double onXe(long cycles, long total) {
    return after(
        "cycles-ccs=" + cycles + "; total-cycles-ccs=" + total + "; engine-capacity-ccs=4");
  }

  @Test
  void aClientCountsOnceHoweverManyDescriptorsAndProcessesHaveIt() {
    String first = "drm-client-id:\t7\n";
    Map<Long, List<DrmClient>> clients =
        GpuClients.distinct(
            new TreeMap<>(
                Map.of(1L, List.of(first, first, "drm-client-id:\t8\n"), 2L, List.of(first, ""))),
            false);
    assertThat(clients.get(1L)).map(DrmClient::id).containsExactly("7", "8");
    assertThat(clients.get(2L)).isEmpty();
  }

  @Test
  void memoryIsTheCardsOwnInAnyUnit() {
    assertThat(
            parse("total-gtt=9 MiB; total-vram0=120 MiB; total-vram1=4 KiB; shared-vram0=512")
                .bytes())
        .hasValue((120L << 20) + 4096);
    assertThat(parse("total-system0=9 MiB; total-local0=512").bytes()).hasValue(512);
    assertThat(parse("engine-render=5 ns").bytes()).isEmpty();
    assertThat(
            DrmClient.parse("drm-client-id:\t1\ndrm-total-system0:\t2 KiB\n", true)
                .orElseThrow()
                .bytes())
        .hasValue(2048);
  }

  @Test
  void aLoadIsOfAllTheEnginesOfAClassAndOfTheTimeThatReallyPassed() {
    assertThat(onXe(0, TICKS)).isNull();
    assertThat(onXe(TICKS, 2 * TICKS)).isEqualTo(0.25);
    now += SECOND;
    assertThat(onXe(5 * TICKS, 4 * TICKS)).isEqualTo(0.5);
  }

  @Test
  void aClockThatStandsStillOrBeginsAnewChangesNoLoad() {
    onXe(0, TICKS);
    onXe(0, 2 * TICKS);
    assertThat(onXe(0, 2 * TICKS)).isZero();
    assertThat(onXe(TICKS, TICKS / 4)).isEqualTo(0.25);
    assertThat(onXe(2 * TICKS, TICKS / 2)).isEqualTo(0.25);
  }

  @Test
  void aCounterThatStepsBackIsWaitedForAndOneThatWrapsIsNot() {
    assertThat(onI915(5, 5.5, 5.25, 6)).containsExactly(null, 0.5, 0.0, 0.5);
    onXe(6 * SECOND, TICKS);
    assertThat(onXe(6 * SECOND + TICKS - (1L << 32), 2 * TICKS)).isEqualTo(0.25);
  }

  @Test
  void aCounterThatGivesNothingAndThenJumpsMakesNoLoadAboveOneAndLosesNoTime() {
    assertThat(onI915(0, 0, 0, 2.5, 2.5, 2.5, 2.5))
        .containsExactly(null, 0.0, 0.0, 1.0, 1.0, 0.5, 0.0);
  }

  @Test
  void enginesThatNobodyHasCountedOweNothing() {
    assertThat(onI915(0, 4, 8, 8)).containsExactly(null, 1.0, 1.0, 0.0);
  }

  @Test
  void aNewClientCountsFromZeroUnlessItWasOnlyFoundLate() {
    loads.after(List.of(), now);
    assertThat(onI915(0.5)).containsExactly(0.5);
    now += SECOND;
    loads.after(List.of(), now);
    assertThat(onI915(90, 90.5)).containsExactly(null, 0.5);
  }

  @Test
  void oneLateReadOfTheClockSpoilsNoLaterLoad() {
    long[] totals = {1000, 2000, 3000, 3500, 5000, 6000, 7000};
    List<Double> seen =
        LongStream.of(totals).mapToObj(total -> onXe(total * 6 / 10, total)).toList();
    assertThat(seen.subList(5, 7)).containsExactly(0.15, 0.15);
  }

  @Test
  void aClosedClientOfIntelsI915IsLeftOut(@TempDir Path folder) throws IOException {
    for (String pid : List.of("41", "<42>")) {
      Path busy = Files.createDirectories(folder.resolve("" + pid.length()).resolve("busy"));
      Files.writeString(busy.resolve("2"), "500\n");
      Files.writeString(busy.resolveSibling("pid"), pid + "\n");
    }
    List<ClientsFolder.Entry> entries = new ClientsFolder(folder, 2).read();
    assertThat(entries).map(ClientsFolder.Entry::pid).containsExactly(41L);
    assertThat(entries.get(0).client().engines())
        .isEqualTo(Map.of(DrmClient.EngineClass.VIDEO, new DrmClient.Count(500, 2)));
  }
}
