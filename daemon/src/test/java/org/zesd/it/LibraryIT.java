package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** libzesd, the Fortran module and the Python module, from the built folder. */
@Tag(Scenario.ACCURACY)
class LibraryIT extends Scenario {
  private static final String STEADY = "[device *]\nload = 1";
  private static final String SOURCE = CHECKOUT.resolve("clients/libzesd").toString();

  private Run shell(String script) {
    return Run.of("sh", "-ec", "umask 022; cd \"$0\"; " + script, folder.toString())
        .env("PKG_CONFIG_PATH", BUILT.resolve("lib/pkgconfig"))
        .env("PYTHONPATH", BUILT.resolve("share/python"))
        .env("PYTHONDONTWRITEBYTECODE", 1)
        .env("PATH", "/usr/bin:/bin")
        .env("ZESD_FS_ROOT", folder)
        .env("ZESD_SOCKET", folder.resolve("run/zesd.sock"));
  }

  private Run python(String program) {
    return shell("exec python3 -u -c \"$1\"").args("import sys, time, zesd\n" + program);
  }

  @Test
  void theExamplesGiveTheSimulatorsWattsAndRunOnWithoutADaemon() {
    shell(
            """
            cp "$1"/regions.* .
            cc -Wall -Wextra -Werror -o c regions.c $(pkg-config --cflags --libs zesd)
            gfortran -Wall -Werror -o fortran $(pkg-config --variable=fortran zesd) regions.f90 \\
              $(pkg-config --libs zesd)
            """)
        .args(CHECKOUT.resolve("docs/examples").toString())
        .output();
    Run all =
        shell("./c >1 & python3 regions.py >2 & ./fortran >3; wait; cat 1 2 3")
            .env("ZE_AFFINITY_MASK", "2,3");
    Run.Result alone = all.finish().succeeded();
    assertThat(alone.err()).containsOnlyOnce("RuntimeWarning: zesd measures no region: no daemon");
    assertThat(alone.out().lines())
        .hasSize(21)
        .allMatch(line -> line.contains("no daemon answers"));
    simulate(node("aurora", "[device 0000:42:00.0]", "load = 1"), "--interval", "1s")
        .start()
        .awaitWarmUp();

    // A busy machine can stretch a sleep, so each run has its chance.
    eventually(
        () -> {
          List<String> lines = all.output().lines().toList();
          assertThat(lines.subList(0, 20))
              .map(LibraryIT::joules)
              .allSatisfy(joules -> assertThat(joules).isCloseTo(150, withinPercentage(2)));
          assertThat(joules(lines.get(20))).isCloseTo(1000, withinPercentage(2));
          assertThat(lines.get(21)).endsWith(" of 137405399040 bytes are free");
        });
  }

  private static double joules(String line) {
    assertThat(line).contains(" J");
    return Double.parseDouble(line.substring(0, line.indexOf(' ')));
  }

  @ParameterizedTest
  @ValueSource(strings = {"address,undefined", "thread"})
  void threadsForksAndBadInputPassTheSanitizers(String sanitizers) {
    simulate(node("aurora", STEADY), "--interval", "500ms").start().awaitWarmUp();
    String program = CHECKOUT.resolve("clients/test/library_stress.c").toString();

    // The sanitizers of GCC 12 cannot live with a newer kernel's address randomisation.
    Run.Result result =
        shell(
                """
                cc -g -O1 -D_GNU_SOURCE -fsanitize=$1 -fno-sanitize-recover=all -I"$2" "$2"/*.c "$2"/../common/*.c "$3"
                setarch -R ./a.out 500
                """)
            .args(sanitizers, SOURCE, program)
            .finish();

    assertThat(result.succeeded().out() + result.err()).isEmpty();
  }

  @Test
  void aRegionOutlastsTheDaemonsHistory() throws Exception {
    Zesd zesd = simulate(node("aurora", STEADY)).start();
    zesd.awaitWarmUp();
    Path said = folder.resolve("said");
    Process program =
        python(
                """
                with zesd.region("ze0") as r:
                    began = time.monotonic()
                    sys.stdin.readline()
                    seconds = time.monotonic() - began
                print(round(r.joules / seconds, -1), r.is_estimate)
                """)
            .start(said);
    closeLater(program::destroyForcibly);
    eventually(() -> assertThat(zesd.text("/metrics")).contains("route=\"/v1/samples\""));

    zesd.close();
    zesd.start().awaitUse("ze0", 4 * 500);
    program.getOutputStream().close();

    assertThat(program.waitFor()).isZero();
    assertThat(said).hasContent("500.0 False");
  }

  @Test
  void whatIsMissingIsAnErrorWithItsReason() throws Exception {
    NodeFile node = node("aurora", STEADY, "[faults]", "zesMemoryGetState = UNKNOWN");
    Zesd zesd = simulate(node).start();
    zesd.awaitWarmUp();
    Path said = folder.resolve("said");
    Process program =
        python(
                """
                with zesd.region("ze0") as r:
                    print(zesd.read("ze0", "pcie_lanes"), zesd.read_text("ze0", "energy_source"))
                    sys.stdin.readline()
                for ask in (lambda: r.joules, zesd.memory, lambda: zesd.memory("ze0")):
                    try:
                        print(ask())
                    except zesd.Error as error:
                        print(error)
                """)
            .start(said);
    closeLater(program::destroyForcibly);
    eventually(() -> assertThat(said).content().contains("16.0 package"));

    node.set(STEADY, "energy_shift_joules = 1000000", "[faults]", "zesMemoryGetState = UNKNOWN");
    eventually(() -> assertThat(zesd.number("ze0", "energy_unmeasured_seconds")).isPositive());
    zesd.awaitNextSample();
    program.getOutputStream().close();

    assertThat(program.waitFor()).isZero();
    assertThat(said)
        .content()
        .contains(
            "not measured all through the region",
            "can use 6 devices; name one",
            "memory_free_bytes of ze0 is unavailable: failed");
  }

  @Test
  void pythonThinsOutItsOldestSamplesAndKeepsTheirEnergyAndGaps() {
    String program =
        """
        line = zesd._Timeline("ze0")
        line._samples += [zesd._Sample(at * 10**9, at * 10**8, 0, at in (1, 50)) for at in range(1, 401)]
        line._thin_out()
        print(len(line._samples), line.measure(20 * 10**9, 390 * 10**9)[0])
        print(sum(each.after_gap for each in line._samples))
        """;
    assertThat(python(program).output()).isEqualTo("302 37000.0\n3\n");
  }

  @Test
  void aRegionFollowsTheMaskAsItIsNow() {
    simulate(node("aurora", STEADY, "[device 0000:18:00.0]", "load = 0")).start().awaitWarmUp();
    String program =
        """
        import os
        for os.environ["ZE_AFFINITY_MASK"] in ("0,1", "2,3"):
            with zesd.region() as r:
                began = time.monotonic()
                zesd.read(None, "power_watts"), time.sleep(0.5)
                seconds = time.monotonic() - began
            print(round(r.joules / seconds, -1))
        """;

    assertThat(python(program).output()).isEqualTo("280.0\n500.0\n");
  }
}
