package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** A whole Max node, under Intel's driver and the real libnl. */
@Order(Scenario.EARLY)
class XeLinkIT extends Scenario {
  private static final String CARD = "max1550-xelink";
  private static final Duration LATE_PART_LIMIT = Duration.ofSeconds(15);

  private Rig sixCards() {
    return Rig.with(folder, CARD, CARD, CARD, CARD, CARD, CARD);
  }

  /** It is the probe that lists the ports, so most rounds start only that anew. */
  @Test
  void everyStartServesSixtyPortsAndThirtyLinks() {
    Zesd zesd =
        zesd("--metrics", "full", "--interval", "1s", "--disable", "core")
            .under(sixCards().wrapper());
    for (int start = 0; start < 20; start++) {
      if (start % 5 == 0) {
        zesd.close();
        zesd.xml().toFile().delete();
        zesd.start();
      } else {
        ProcessHandle old = zesd.probe();
        zesd.signal("HUP");
        eventually(() -> assertThat(zesd.probe()).isNotEqualTo(old));
        zesd.xml().toFile().delete();
        zesd.text("/v1/telemetry/fresh");
        eventually(() -> assertThat(zesd.xml()).exists());
      }

      JsonNode fabric = zesd.json("/v1/fabric");
      assertThat(column(fabric.get("ports"), "status")).hasSize(60).containsOnly("healthy");
      assertThat(column(fabric.get("links"), "status")).hasSize(30).containsOnly("healthy");
      assertThat(zesd.scrape().values("ze_fabric_port_status", "status=healthy"))
          .hasSize(60)
          .containsOnly(1.0);
      assertThat(linksThatLstopoReads(zesd)).isEqualTo(30);
    }
  }

  /** Each link is in the matrix twice, at four lanes of 53.125 Gbit/s. */
  private static long linksThatLstopoReads(Zesd zesd) {
    String matrix =
        Hwloc.DEBIAN_MINIMAL
            .tool("lstopo-no-graphics", "-i", zesd.xml().toString(), "--distances")
            .output();
    assertThat(matrix).contains("XeLinkBandwidth");
    return Pattern.compile("\\b2656[23]\\b").matcher(matrix).results().count() / 2;
  }

  @Test
  void aFailedPortShowsOnEveryCardAndATilesFirmwareErrorsCountOnce() throws IOException {
    Rig rig = sixCards();
    Rig.write(rig.sysfs(3, "i915.iaf.3/sd.1/fw_error"), 4);
    Zesd zesd = zesd("--metrics", "full", "--disable", "core").under(rig.wrapper()).start();

    for (int card = 0; card < 6; card++) {
      Rig.set(rig.port(card, 0, (card + 1) % 6 + 1), "health", 1);
      zesd.awaitReading("ze" + card, "fabric_failed_ports", "1");
      assertThat(zesd.health("ze" + card)).contains("link_failed");
    }

    eventually(
        () ->
            assertThat(column(zesd.json("/v1/fabric").get("links"), "status"))
                .filteredOn("failed"::equals)
                .hasSize(6));
    assertThat(zesd.scrape().values("ze_fabric_firmware_errors_total", "device=ze3"))
        .containsExactly(0.0, 4.0);
  }

  @Test
  void portsThatAreSwitchedOffAreRarelyAskedAndStillNoticed() throws IOException {
    Rig rig = Rig.with(folder, CARD);
    Path trace = folder.resolve("trace");
    Zesd zesd = zesd("--disable", "core").env("FAKEGPU_TRACE", trace).under(rig.wrapper()).start();
    long atFirst = requests(trace);

    zesd.letSamplesPass(20);

    // Ten ports, of two requests each, in a tenth of the rounds.
    assertThat(requests(trace) - atFirst).isBetween(20L, 100L);
    Rig.set(rig.port(0, 0, 2), "health", 1);
    zesd.awaitReading("ze0", "fabric_failed_ports", "1");
  }

  @Test
  void aCardsPortsGiveTheirTrafficInOneRequestAndEachItsOwn() throws IOException {
    Rig rig = Rig.with(folder, CARD, CARD);
    Rig.set(rig.port(0, 1, 2), "peer_port", 0);
    Path trace = folder.resolve("trace");
    Zesd zesd =
        zesd("--metrics", "full", "--disable", "core")
            .env("FAKEGPU_TRACE", trace)
            .under(rig.wrapper())
            .start();
    eventually(() -> assertThat(sentBytes(zesd)).hasSize(10));
    double first = sentBytes(zesd, "tile=0", "port=2").get(0);

    // Only port 2 of the first tile has a peer, and so traffic.
    eventually(() -> assertThat(sentBytes(zesd, "tile=0", "port=2").get(0)).isGreaterThan(first));

    assertThat(sentBytes(zesd)).hasSize(10).filteredOn(bytes -> bytes > 0).hasSize(1);
    assertThat(Files.readAllLines(trace))
        .anyMatch(line -> line.startsWith("iaf_ze 20"))
        .noneMatch(line -> line.startsWith("iaf_ze 19"));
  }

  private static List<Double> sentBytes(Zesd zesd, String... labels) {
    return zesd.scrape()
        .values(
            "ze_fabric_transmit_bytes_total",
            Stream.concat(Stream.of("device=ze0"), Stream.of(labels)).toArray(String[]::new));
  }

  private static long requests(Path trace) throws IOException {
    return Files.readAllLines(trace).stream().filter(line -> line.startsWith("iaf_ze")).count();
  }

  @Test
  void partsThatComeUpAfterTheRenderNodeAreRead() throws IOException {
    Rig rig = Rig.with(folder, CARD, CARD, "b580-pmt");
    Closeable fabricDriver = rig.hide(rig.sysfs(0, "i915.iaf.0"), rig.sysfs(1, "i915.iaf.1"));
    Closeable fabricFirmware = rig.hide(rig.tree().resolve("fabric"));
    Closeable hwmon = rig.hide(rig.sysfs(0, "hwmon"));
    Closeable pmt = rig.hide(rig.tree().resolve("sys/class/intel_pmt"));
    Zesd zesd = zesd("--disable", "core").under(rig.wrapper()).start();
    zesd.awaitReading("ze0", "energy_joules", "unsupported");
    zesd.awaitReading("ze2", "temperature_celsius", "56");

    hwmon.close();
    before(LATE_PART_LIMIT, () -> assertThat(zesd.reading("ze0", "energy_joules")).isEqualTo("0"));
    pmt.close();
    before(
        LATE_PART_LIMIT, () -> assertThat(zesd.number("ze2", "temperature_celsius")).isEqualTo(61));
    fabricDriver.close();
    eventually(
        () -> assertThat(zesd.problems()).containsExactly("no_fabric_ports", "no_fabric_ports"));
    fabricFirmware.close();
    before(LATE_PART_LIMIT, () -> assertThat(zesd.json("/v1/fabric").get("links")).hasSize(2));

    eventually(() -> assertThat(zesd.problems()).isEmpty());
  }
}
